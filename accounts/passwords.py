"""Checking passwords, so that they can't be guessed, and so that guessing locks no owner out."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts import browsers, limits
from accounts.models import User

#: For this long after the password was typed, the session is taken to be in its owner's hands.
RECENT = timedelta(minutes=30)
TYPED_AT = "password_typed_at"


def owner_of(password: str, accounts: Sequence[User], request: HttpRequest) -> User | None:
    """The first of these accounts to have this password.

    Wrong passwords are counted by account, whichever name, page or host they came by. Raises
    `OverLimitError` if there is no owner among the accounts that may still be tried.
    """
    if not accounts:
        limits.spend(wrong_password_address=limits.address_of(request))
    # Counted first and refunded if right, or many guesses could be under way at once.
    receipt, locked = [], None
    for account in accounts:
        try:
            receipt += limits.spend(**_counts(account, request))
        except limits.OverLimitError as over:
            locked = over
            continue
        if account.check_password(password):
            limits.refund(receipt)
            return account
    if locked:
        raise locked
    return None


@receiver(user_logged_in)
def note_typed(request: HttpRequest, **kwargs: Any) -> None:
    request.session[TYPED_AT] = timezone.now().timestamp()


def was_typed_recently(request: HttpRequest) -> bool:
    return bool(request.session.get(TYPED_AT, 0) > (timezone.now() - RECENT).timestamp())


def _counts(account: User, request: HttpRequest) -> dict[str, object]:
    # With the hash, so that a new password starts every count afresh.
    guessed = account.pk, account.password
    if browser := browsers.known_as(request, account):
        # Someone who once knew the password could have collected any number of cookies.
        return {"wrong_password": (guessed, browser), "wrong_password_browsers": guessed}
    return {"wrong_password": guessed, "wrong_password_address": limits.address_of(request)}
