from django.apps import AppConfig
from django.core import checks

from games.catalogue.checks import check_catalogue


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.guests import guest_seen
        from games.services.guest_seats import welcome_back

        checks.register(check_catalogue)
        guest_seen.connect(welcome_back)
