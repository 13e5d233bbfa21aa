from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from accounts.blocks import block_changed
        from games.services.guest_seats import handing_over
        from games.services.rematches import rematch_started
        from lobby.services.receivers import follow_block, follow_rematch, hand_over_booking

        block_changed.connect(follow_block)
        rematch_started.connect(follow_rematch)
        handing_over.connect(hand_over_booking)
