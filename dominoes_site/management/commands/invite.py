import secrets
from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone

from dominoes_site.moderation import actions


class Command(BaseCommand):
    help = "Print the path of a new invitation, which admits one account to a members-only site."

    def handle(self, **options: Any) -> None:
        self.stdout.write(actions.invite(None, secrets.token_hex(), "", timezone.now()).path)
