"""The frame around every change to a match."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import TypeVar

from django.db import transaction

from games import store, timing
from games.frames import pushes
from games.models import Match, Seat
from games.refusals import Refusal, RefusedError
from games.store.memory import memory_of

Result = TypeVar("Result")


@contextmanager
def locked(match_id: str) -> Iterator[Match]:
    with transaction.atomic():
        match = store.lock(match_id)
        yield match
        assert not match.staged, "a change was never committed"


def change(match_id: str, now: datetime, act: Callable[[Match], Result]) -> Result:
    """Do what `locked` would, mostly in one statement. It is for the changes that every match has.

    `act` gets the match as remembered, then as read, then locked, until it commits. So it must
    have no effect before that but on the match, and must not keep the match.
    """
    with memory_of(match_id) as memory:
        if match := memory.recall(now):
            revision = match.revision
            # Only a commit counts, since the database has then confirmed that this was current.
            with suppress(RefusedError, store.ConflictError):
                result = act(match)
                if match.revision > revision:
                    return result
        try:
            memory.keep(match := store.load(match_id), now)
            return act(match)
        except store.ConflictError:
            with locked(match_id) as match:
                result = act(match)
            memory.keep(match, now)
            return result


def commit(match: Match, now: datetime) -> None:
    """Store the match and, once that is durable, push it to everyone at the table."""
    match.changed_at = now
    match.due_at = timing.next_due(match)
    store.save(match)
    transaction.on_commit(lambda: pushes.push_match(match, now), robust=True)


def update_seat(seat: Seat, **values: object) -> None:
    """A `commit` must follow, which is what writes it."""
    for name, value in values.items():
        setattr(seat, name, value)
    store.stage_update(seat.match, seat, values)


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
