from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from accounts.models import User
from dominoes_site.moderation import actions


class Command(BaseCommand):
    help = "Make an existing account a moderator, or with --revoke an ordinary player again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--revoke", action="store_true", help="take the role away")
        parser.add_argument("--reason", default="Decided by the site's owner.", help="for the log")

    def handle(self, username: str, revoke: bool, reason: str, **options: Any) -> None:
        player = User.named(username).filter(is_active=True, is_guest=False).first()
        if player is None:
            raise CommandError(f"No account is named {username!r}. Sign up on the site first.")
        decision = actions.Decision(None, reason, timezone.now())
        if revoke:
            actions.revoke(player, decision)
            self.stdout.write(f"{player.username} is not a moderator any more.")
        else:
            actions.appoint(player, decision)
            self.stdout.write(f"{player.username} is a moderator, and can sign in at /admin/.")
