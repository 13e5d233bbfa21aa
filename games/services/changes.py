"""The frame around every change to a match."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction

from games import store, timing
from games.frames import pushes
from games.models import Match, Seat, StoredMove
from games.refusals import Refusal, RefusedError


@contextmanager
def locked(match_id: str) -> Iterator[Match]:
    with transaction.atomic():
        yield store.lock(match_id)


def commit(match: Match, now: datetime, move: StoredMove | None = None) -> None:
    """Store the match and, once that is durable, push it to everyone at the table."""
    match.changed_at = now
    match.due_at = timing.next_due(match)
    store.save(match, move)
    transaction.on_commit(lambda: pushes.push_match(match, now), robust=True)


def update_seat(seat: Seat, **values: object) -> None:
    """Change a seat of a locked match. A `commit` must follow."""
    for name, value in values.items():
        setattr(seat, name, value)
    store.save_seat(seat, list(values))


def own_seat(match: Match, user_id: int | None) -> Seat:
    """The seat that this person is playing."""
    seat = match.seat_of(user_id)
    if seat is None or seat.is_computer:
        raise RefusedError(Refusal.NOT_SEATED)
    return seat


def other_seat(match: Match, user_id: int | None, index: int) -> Seat:
    """A seat that this person, who is playing, has named."""
    if index == own_seat(match, user_id).index or index not in range(len(match.seat_list)):
        raise RefusedError(Refusal.NOT_ALLOWED)
    return match.seat_list[index]
