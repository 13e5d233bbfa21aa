from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "lobby.tournaments"

    def ready(self) -> None:
        from games.services.guest_seats import handing_over
        from lobby.tournaments.services.receivers import hand_over_entry

        handing_over.connect(hand_over_entry)
