from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from accounts.blocks import block_changed
        from games.services.rematches import rematch_started
        from lobby.services import follow_block, follow_rematch

        block_changed.connect(follow_block)
        rematch_started.connect(follow_rematch)
