"""Handing a guest's matches to the account that they sign in to."""

from contextlib import suppress

from django.db import IntegrityError
from django.utils import timezone

from accounts.blocks import blockers_of
from accounts.models import User
from games.models import EndReason
from games.services.changes import commit, locked, update_seat
from games.services.endings import unseat


def adopt_seats(guest: User, account: User) -> None:
    """All but a seat at a live table with someone who blocks the account, which is given up."""
    blockers = blockers_of(account)
    for match_id in guest.seats.values_list("match_id", flat=True):
        # The account may have played against this guest, or be in a live match of its own.
        with suppress(IntegrityError), locked(match_id) as match:
            seat, now = match.seat_of(guest.pk), timezone.now()
            if seat is None:
                continue
            if not match.is_live or blockers.isdisjoint(s.user_id for s in match.seat_list):
                update_seat(seat, user_id=account.pk)
                seat.user = account
            elif not seat.is_computer:
                unseat(match, seat, EndReason.LEFT, now)
            commit(match, now)
