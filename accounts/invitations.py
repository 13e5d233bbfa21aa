"""Invitations. Opening one spends nothing: only the account that it admits does."""

from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.models import Invitation, User

#: Of the sign-up form's address, and of the session.
KEY = "invitation"


class InvitationGoneError(Exception):
    """It was used or withdrawn while the form was being handled."""


def make(seed: str, note: str, maker: User | None, now: datetime) -> tuple[Invitation, bool]:
    """And whether it is new. The same seed gives the same one, as a form sent twice should."""
    secret = salted_hmac(__name__, repr([seed, note]), algorithm="sha256").hexdigest()[:24]
    fields = {"note": note, "made_by": maker, "created_at": now}
    return Invitation.objects.get_or_create(secret=secret, defaults=fields)


def usable(now: datetime) -> QuerySet[Invitation]:
    unspent = Invitation.objects.filter(used_by=None, is_withdrawn=False)
    return unspent.filter(created_at__gt=now - Invitation.LASTS)


def secret_in(request: HttpRequest) -> str:
    """The address comes first, since another tab may have put another in the session."""
    secret: str = request.GET.get(KEY) or request.session.get(KEY, "")
    return secret if secret.isalnum() else ""


def held_by(request: HttpRequest, now: datetime) -> QuerySet[Invitation]:
    return usable(now).filter(secret=secret_in(request))


def spend(request: HttpRequest, account: User, now: datetime) -> None:
    """Call it in the transaction that makes the account. Of two at once, one finds it unused."""
    if not held_by(request, now).update(used_by=account):
        raise InvitationGoneError
    request.session.pop(KEY, None)


def delete_expired(now: datetime) -> None:
    Invitation.objects.filter(used_by=None, created_at__lte=now - Invitation.LASTS).delete()


def withdraw_all_by(maker: User, now: datetime) -> None:
    usable(now).filter(made_by=maker).update(is_withdrawn=True)
