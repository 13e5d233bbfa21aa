from django.apps import AppConfig

from games.catalogue import register
from tests.bergen.game import ENTRY


class BergenConfig(AppConfig):
    name = "tests.bergen"

    def ready(self):
        register(ENTRY)
