from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from accounts.models import User
from dominoes_site.moderation import actions


class Command(BaseCommand):
    help = "Remove an account's passkeys, authenticator app and backup codes, when they are lost."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--reason", default="Decided by the site's owner.", help="for the log")

    def handle(self, username: str, reason: str, **options: Any) -> None:
        player = User.named(username).filter(is_active=True, is_guest=False).first()
        if player is None:
            raise CommandError(f"No account is named {username!r}.")
        if actions.remove_second_factors(player, actions.Decision(None, reason, timezone.now())):
            self.stdout.write(f"{player.username} now signs in with a password alone.")
        else:
            self.stdout.write(f"{player.username} has no passkey or authenticator app.")
