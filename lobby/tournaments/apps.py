from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "lobby.tournaments"

    def ready(self) -> None:
        from accounts.blocks import block_changed
        from games.services.guest_seats import handing_over
        from lobby.tournaments.services.receivers import dismiss_blocked_deputy, hand_over_entry

        handing_over.connect(hand_over_entry)
        block_changed.connect(dismiss_blocked_deputy)
