"""Passkeys and authenticator apps, which `allauth.mfa` keeps and checks.

What it calls recovery codes are backup codes here, since a recovery code replaces a password.
"""

from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.signals import authenticator_added, authenticator_removed, authenticator_used
from django.conf import settings
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import emails, passwords
from accounts.models import User

USED_AT = "second_factor_used_at"


def of(account: User) -> QuerySet[Any]:
    """With the backup codes, which an account has only while it has a passkey or an app."""
    factors: QuerySet[Any] = Authenticator.objects.filter(user=account)
    return factors


def is_owed_by(account: User) -> bool:
    return settings.HTTPS and account.is_staff and not of(account).exists()


def is_owner_at_hand(request: HttpRequest, account: User) -> bool:
    """Lately proven by a second factor, or by the password of an account that has none."""
    if not of(account).exists():
        return passwords.was_typed_recently(request)
    return bool(request.session.get(USED_AT, 0) > (timezone.now() - passwords.RECENT).timestamp())


@receiver([authenticator_used, authenticator_added])
def note_used(request: HttpRequest, **kwargs: Any) -> None:
    request.session[USED_AT] = timezone.now().timestamp()


@receiver([authenticator_added, authenticator_removed])
def tell_owner(user: User, authenticator: Authenticator, **kwargs: Any) -> None:
    if authenticator.type != Authenticator.Type.RECOVERY_CODES:
        tell_of_change(user)


def tell_of_change(account: User) -> None:
    emails.notify(
        account,
        _("Your two-step sign-in at %(site_name)s has changed"),
        _(
            "A passkey or an authenticator app was added to your account %(name)s, or removed "
            "from it. If you did not ask for that, change your password at once, and tell whoever "
            "runs the site."
        ),
        name=account.username,
    )
