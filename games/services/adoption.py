"""Handing a guest's matches to the account that they sign in to."""

from contextlib import suppress

from django.db import IntegrityError
from django.utils import timezone

from accounts.models import User
from games.services.changes import commit, locked, update_seat


def adopt_seats(guest: User, account: User) -> None:
    for match_id in guest.seats.values_list("match_id", flat=True):
        # The account may have played against this guest, or be in a live match of its own.
        with suppress(IntegrityError), locked(match_id) as match:
            if seat := match.seat_of(guest.pk):
                update_seat(seat, user_id=account.pk)
                seat.user = account
                commit(match, timezone.now())
