from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "dominoes_site.moderation"

    def ready(self) -> None:
        rights = import_module("dominoes_site.moderation.rights")
        post_migrate.connect(rights.reset_group, sender=self)
