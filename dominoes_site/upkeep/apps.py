from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class UpkeepConfig(AppConfig):
    name = "dominoes_site.upkeep"

    def ready(self) -> None:
        from dominoes_site.upkeep import tasks

        pre_migrate.connect(tasks.back_up_before_migrating, sender=self)
