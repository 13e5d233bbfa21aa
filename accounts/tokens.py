"""Tokens, with which a program acts for an account. `dominoes_site.token_gate` says where.

A token has 160 bits, so a quick hash is enough to keep it secret. Any new password ends them all,
since whoever knew the old password could have made them.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from hashlib import sha256

from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_lazy

from accounts import emails, limits
from accounts.bans import ban_notice
from accounts.models import Token, User

PREFIX = "dom_"
MOST_AN_ACCOUNT = 10
#: A token's last use is written no more often than this.
NOTED_EVERY = timedelta(minutes=1)

#: Sent with the `token` that its owner is revoking.
revoked = Signal()


class TokenError(Exception):
    """Its text is for the account's owner."""


@transaction.atomic
def make(
    request: HttpRequest, account: User, name: str, seed: str, now: datetime, *, resent: timedelta
) -> str:
    """The secret of a new token, or of the one that this very form made within `resent`."""
    stored = User.objects.select_for_update(no_key=True).get(pk=account.pk)
    if stored.password != account.password:
        raise TokenError(gettext("That page was out of date, so nothing has changed."))
    if notice := ban_notice(stored, now):
        raise TokenError(notice)
    for token in stored.tokens.filter(name=name, created_at__gt=now - resent):
        if _digest(secret := _secret(stored, seed, token.created_at)) == token.digest:
            return secret
    if stored.tokens.count() >= MOST_AN_ACCOUNT:
        raise TokenError(gettext("You have as many tokens as an account may. Revoke one first."))
    secret = _secret(stored, seed, now)
    stored.tokens.create(name=name, digest=_digest(secret), created_at=now)
    emails.notify(
        stored,
        gettext_lazy("Your %(site_name)s account has a new token"),
        gettext_lazy(
            "A token for a program was made for your account %(name)s at %(site)s. If you did not "
            "make it, someone else knows your password. Change it at once, which also ends the "
            "token."
        ),
        name=stored.username,
        site=request.get_host(),
    )
    return secret


def use(secret: str, address: str, now: datetime) -> Token:
    """Count one use of the token with this secret. Raises `TokenError` or `OverLimitError`."""
    token = Token.objects.select_related("user").filter(digest=_digest(secret)).first()
    if token is None or not token.user.may_play(now):
        limits.spend(wrong_token=address)
        raise TokenError(
            gettext("That token is mistyped, or it no longer works. Make a new one in Settings.")
        )
    limits.spend(token=token.user_id)
    _note_use([token], now)
    return token


def keep_using(ids: Collection[int], now: datetime) -> set[str]:
    """The `session_key` of each that still stands, of the tokens behind open sockets."""
    standing = list(Token.objects.filter(pk__in=ids))
    _note_use(standing, now)
    return {token.session_key for token in standing}


@transaction.atomic
def revoke(account: User, token_id: int) -> None:
    for token in account.tokens.filter(pk=token_id):
        revoked.send(Token, token=token)
        token.delete()


def end_all(account: User) -> None:
    account.tokens.all().delete()


def _note_use(tokens: list[Token], now: datetime) -> None:
    lately = now - NOTED_EVERY
    if stale := [one.pk for one in tokens if not one.last_used_at or one.last_used_at < lately]:
        Token.objects.filter(pk__in=stale).update(last_used_at=now)


def _secret(account: User, seed: str, made_at: datetime) -> str:
    """The time is part of it, so that sending the form again can't bring a revoked token back."""
    parts = [account.pk, account.password, seed, made_at.timestamp()]
    return PREFIX + salted_hmac(__name__, repr(parts), algorithm="sha256").hexdigest()[:40]


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
