from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # Celery finds only modules that are named `tasks`.
        import_module("games.review_tasks")
