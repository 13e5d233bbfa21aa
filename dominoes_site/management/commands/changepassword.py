from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.db.models.signals import post_save

from accounts import recovery, tokens
from accounts.models import User


class Command(changepassword.Command):
    """Django's own, which here also ends what the old password could have made."""

    def handle(self, *args: Any, **options: Any) -> str | None:
        post_save.connect(_end_secrets, User)
        try:
            return super().handle(*args, **options)
        finally:
            post_save.disconnect(_end_secrets, User)


def _end_secrets(instance: User, **signal: Any) -> None:
    recovery.end(instance)
    tokens.end_all(instance)
