from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # Importing these connects their signals' receivers.
        from accounts import browsers, passwords, recovery, second_factors  # noqa: F401
