"""The one way to change a match: `with changing(match_id, now) as match`."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import lru_cache, partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.db import transaction

from games import store, timing
from games.frames import pushes, topics
from games.models import Match, Seat
from games.refusals import Refusal, RefusedError

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

MOST_REMEMBERED = 2000
#: A player's name can change with no change to the match, so it is read again after this long.
FRESH_FOR = timedelta(minutes=1)

_is_optimistic = ContextVar("is_optimistic", default=False)
#: Each match as this process last wrote it, and when it was read. Whoever pops one owns it.
_remembered: OrderedDict[str, tuple[Match, datetime]] = OrderedDict()


@contextmanager
def changing(match_id: str, now: datetime) -> Iterator[Match]:
    """Lock a match. Whatever the block changes in it is stored, and then pushed to the table.

    The match must not be changed after the block.
    """
    with ExitStack() as stack:
        if _is_optimistic.get():
            recalled = _recall(match_id, now)
            match, read_at = recalled or (store.load(match_id), now)
            vars(match)["unlocked_block"] = stack
        else:
            stack.enter_context(transaction.atomic())
            store.lock(match_id)
            recalled, match, read_at = None, store.load(match_id), now
        try:
            yield match
            # Only a write can confirm that a remembered match was current.
            if not _save(match, now) and recalled:
                raise store.ConflictError
        except (RefusedError, store.ConflictError):
            _release(match)
            if recalled:
                raise store.ConflictError from None
            raise
        transaction.on_commit(partial(remember, match, read_at))


def optimistic(
    service: Callable[Concatenate[str, Parameters], Result],
) -> Callable[Concatenate[str, Parameters], Result]:
    """Try a service with no lock and no read first, and run it again as usual if that fails.

    It is for the changes that every match has. The service must do nothing but change the match.
    It gives 52% more moves a second in a Duel, and nearly all of that is lost if it must read.
    """

    @wraps(service)
    def run(match_id: str, /, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        # Two players often act at once, and would only spoil each other's tries.
        with _thread_lock(match_id):
            token = _is_optimistic.set(True)
            try:
                with suppress(store.ConflictError):
                    return service(match_id, *args, **kwargs)
            finally:
                _is_optimistic.reset(token)
            return service(match_id, *args, **kwargs)

    return run


def require_lock(match: Match) -> None:
    """Call ahead of anything that reaches beyond the match, such as its players' ratings."""
    if block := vars(match).pop("unlocked_block", None):
        block.enter_context(transaction.atomic())
        if store.lock(match.id) != match.revision:
            raise store.ConflictError


def remember(match: Match, read_at: datetime) -> None:
    forget(match.id)
    _remembered[match.id] = match, read_at
    if len(_remembered) > MOST_REMEMBERED:
        _release(_remembered.popitem(last=False)[1][0])


def forget(match_id: str) -> None:
    if kept := _remembered.pop(match_id, None):
        _release(kept[0])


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


def _save(match: Match, now: datetime) -> bool:
    """Whether there was anything to write."""
    changed = store.changed_fields(match)
    rows = match.to_save or match.to_delete or any(map(store.changed_fields, match.seat_list))
    # The clock may put a match off by its `due_at` alone, which is nothing that the table shows.
    if is_news := bool(rows) or changed not in ((), ("due_at",)):
        match.changed_at, match.due_at = now, timing.next_wake(match)
    elif not changed:
        return False
    concerns_other_pages = match.waits_for_players and _changes_who_is_awaited(match, changed)
    store.save(match)
    if concerns_other_pages:
        topics.changed(players=[seat.user_id for seat in match.seat_list])
    if is_news:
        transaction.on_commit(lambda: pushes.push_match(match, now), robust=True)
    return True


def _changes_who_is_awaited(match: Match, changed: tuple[str, ...]) -> bool:
    """Once it is over, a match waits for its result to be seen."""
    telling = {"ready"} if match.is_live else {"seen_version"}
    seats = (store.changed_fields(seat) for seat in match.seat_list)
    # Other pages offer to remind whoever is on turn only while they are not there.
    on_turn = store.changed_fields(match.seat_on_turn) if match.seat_on_turn else ()
    if "version" in changed or "absent_since" in on_turn:
        return True
    return any(telling.intersection(fields) for fields in seats)


def _recall(match_id: str, now: datetime) -> tuple[Match, datetime] | None:
    kept = _remembered.pop(match_id, None)
    if kept and abs(now - kept[1]) >= FRESH_FOR:
        _release(kept[0])
        return None
    return kept


def _release(match: Match) -> None:
    """These point back to the match, and so would leave it for the garbage collector."""
    for name in ("seat_list", "next_round", "to_save"):
        vars(match).pop(name, None)


@lru_cache(MOST_REMEMBERED)
def _thread_lock(match_id: str) -> threading.Lock:
    return threading.Lock()
