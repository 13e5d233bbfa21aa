from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "dominoes_site.moderation"

    def ready(self) -> None:
        from dominoes_site.moderation import rights

        post_migrate.connect(rights.reset_group, sender=self)
