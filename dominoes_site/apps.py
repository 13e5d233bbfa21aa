from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "dominoes_site"

    def ready(self) -> None:
        from dominoes_site.config import startup

        startup.check_settings()

        # Importing these makes the Celery app, and connects tasks and signals' receivers.
        from dominoes_site import celery  # noqa: F401
        from dominoes_site.account_data import signing_in, tasks  # noqa: F401
        from dominoes_site.languages import choosing  # noqa: F401
        from dominoes_site.workers import roles  # noqa: F401
