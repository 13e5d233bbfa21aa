from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from accounts.blocks import block_changed
        from lobby.services import follow_block

        block_changed.connect(follow_block)
