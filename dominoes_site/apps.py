from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "dominoes_site"

    def ready(self) -> None:
        # Tasks need the Celery app to exist, and signals need their receivers connected.
        import_module("dominoes_site.celery")
        import_module("dominoes_site.runtime.mail")
        import_module("dominoes_site.signing_in")
        import_module("dominoes_site.standalone_celery")
