"""A person's move."""

from datetime import datetime

from games import store
from games.engine import TIMEOUT, Move
from games.models import EndReason, Match, Seat
from games.refusals import Reason, RefusedError
from games.services import clock, turns
from games.services.changes import locked, own_seat


def submit_move(
    match_id: str, user_id: int | None, version: int, move: Move, now: datetime
) -> None:
    """Play a move that arrived at `now`, or raise `RefusedError`."""
    if move == TIMEOUT:
        raise RefusedError(Reason.MALFORMED)
    match = store.load(match_id)
    seat = own_seat(match, user_id)
    if seat is match.seat_on_turn and match.deadline and now > match.deadline:
        # The clock times the player out, unless the site was down or is stalling just now.
        clock.advance(match_id, now)
        match = store.load(match_id)
    try:
        _play(match, user_id, version, move, now)
    except store.ConflictError:
        # Someone's presence may be all that changed, and that must not cost a move.
        with locked(match_id) as match:
            _play(match, user_id, version, move, now)


def _play(match: Match, user_id: int | None, version: int, move: Move, now: datetime) -> None:
    seat = own_seat(match, user_id)
    if version == match.version - 1 and _just_timed_out(match, seat):
        raise RefusedError(Reason.LATE)
    turns.play(match, seat, version, move, now)


def _just_timed_out(match: Match, seat: Seat) -> bool:
    if match.end_reason == EndReason.TIMEOUTS:
        return match.ended_by == seat.index
    return any(
        (event.seat, event.move) == (seat.index, TIMEOUT) for event in match.state.events[-1:]
    )
