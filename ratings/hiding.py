"""Keeping the banned, and closed accounts, off the ladders.

The account is the truth. Its ratings carry a copy, so that no ladder has to read the accounts.
"""

from datetime import UTC, datetime

from django.db.models import Q

from accounts.models import User
from ratings.models import Rating

FOREVER = datetime(9999, 1, 1, tzinfo=UTC)
#: What `hidden_until` reads of an account.
STANDING = ("is_active", "banned_at", "banned_until")


def hidden_until(user: User) -> datetime | None:
    if not user.is_active:
        return FOREVER
    return user.banned_at and (user.banned_until or FOREVER)


def follow_account(user_id: int) -> None:
    """Call in the transaction that bans, unbans or closes the account."""
    user = User.objects.only(*STANDING).get(pk=user_id)
    user.ratings.update(hidden_until=hidden_until(user))


def out_of_step() -> list[Rating]:
    """Ratings whose copy is wrong, as after a ban made in a shell."""
    barred = Q(user__is_active=False) | Q(user__banned_at__isnull=False)
    suspects = Rating.objects.filter(barred | Q(hidden_until__isnull=False)).select_related("user")
    return [rating for rating in suspects if rating.hidden_until != hidden_until(rating.user)]
