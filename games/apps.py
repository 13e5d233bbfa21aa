from django.apps import AppConfig
from django.core import checks

from games.catalogue.checks import check_catalogue


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        checks.register(check_catalogue)
