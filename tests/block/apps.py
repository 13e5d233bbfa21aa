from django.apps import AppConfig

from games.catalogue import register
from tests.block.game import ENTRY


class BlockConfig(AppConfig):
    name = "tests.block"

    def ready(self):
        register(ENTRY)
