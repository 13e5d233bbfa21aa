"""A person's move."""

from collections import OrderedDict
from datetime import datetime

from games import store
from games.engine import TIMEOUT, Move
from games.models import EndReason, Match, Phase, Seat
from games.refusals import Refusal, RefusedError
from games.services import clock, turns
from games.services.changes import locked, own_seat

REMEMBERED_MATCHES = 1000

#: Each match as this process's last move in it left it, which saves the next move a read. It can't
#: mislead: if anything has changed the match since, the write is refused and the match is read.
_remembered: OrderedDict[str, Match] = OrderedDict()


def submit_move(
    match_id: str, user_id: int | None, version: int, move: Move, now: datetime
) -> None:
    """Play a move that arrived at `now`, or raise `RefusedError`."""
    if move == TIMEOUT:
        raise RefusedError(Refusal.MALFORMED)
    # Taken out, so that no other thread can be working on the same object.
    match = _remembered.pop(match_id, None)
    if match is None or not _try_to_play(match, user_id, version, move, now):
        match = _read_and_play(match_id, user_id, version, move, now)
    if match.phase == Phase.PLAYING:
        _remembered[match_id] = match
        if len(_remembered) > REMEMBERED_MATCHES:
            _remembered.popitem(last=False)


def _try_to_play(
    match: Match, user_id: int | None, version: int, move: Move, now: datetime
) -> bool:
    """Only a success counts, since the database has then confirmed that `match` was current."""
    if _is_overdue(match, user_id, now):
        return False
    try:
        _play(match, user_id, version, move, now)
    except (RefusedError, store.ConflictError):
        return False
    return True


def _read_and_play(
    match_id: str, user_id: int | None, version: int, move: Move, now: datetime
) -> Match:
    match = store.load(match_id)
    if _is_overdue(match, user_id, now):
        # The clock times the player out, unless the site was down or is stalling just now.
        clock.advance(match_id, now)
        match = store.load(match_id)
    try:
        _play(match, user_id, version, move, now)
    except store.ConflictError:
        # Someone's presence may be all that changed, and that must not cost a move.
        with locked(match_id) as match:
            _play(match, user_id, version, move, now)
    return match


def _is_overdue(match: Match, user_id: int | None, now: datetime) -> bool:
    on_turn = match.seat_on_turn
    if on_turn is None or on_turn.is_computer or on_turn.user_id != user_id:
        return False
    return match.deadline is not None and now > match.deadline


def _play(match: Match, user_id: int | None, version: int, move: Move, now: datetime) -> None:
    seat = own_seat(match, user_id)
    if version == match.version - 1 and _just_timed_out(match, seat):
        raise RefusedError(Refusal.LATE)
    turns.play(match, seat, version, move, now)


def _just_timed_out(match: Match, seat: Seat) -> bool:
    if match.end_reason == EndReason.TIMEOUTS:
        return match.ended_by == seat.index
    return any(
        (event.seat, event.move.kind) == (seat.index, TIMEOUT.kind)
        for event in match.state.events[-1:]
    )
