"""Checking passwords, so that they can't be guessed."""

from collections.abc import Sequence

from django.http import HttpRequest

from accounts import limits
from accounts.models import User


def owner_of(password: str, accounts: Sequence[User], request: HttpRequest) -> User | None:
    """The first of these accounts to have this password.

    Wrong passwords are counted by account, whichever name, page or host they came by. Raises
    `OverLimitError` if there is no owner among the accounts that may still be tried.
    """
    # Counted first and refunded if right, or many guesses could be under way at once.
    receipt = limits.spend(wrong_password_address=limits.address_of(request))
    locked = None
    for account in accounts:
        try:
            receipt += limits.spend(wrong_password=account.pk)
        except limits.OverLimitError as over:
            locked = over
            continue
        if account.check_password(password):
            limits.refund(receipt)
            return account
    if locked:
        # One person who keeps trying must not use up the count of everyone at their address.
        limits.refund(receipt[:1])
        raise locked
    return None


def unlock(account: User) -> None:
    limits.forget(wrong_password=account.pk)
