"""A person's move."""

from datetime import datetime

from games.engine import TIMEOUT, Move
from games.models import EndReason, Match, Seat
from games.refusals import Refusal, RefusedError
from games.services import clock, turns
from games.services.changes import changing, optimistic, own_seat


def submit_move(
    match_id: str, user_id: int | None, version: int, move: Move, now: datetime
) -> None:
    """Play a move that arrived at `now`, or raise `RefusedError`."""
    if move == TIMEOUT:
        raise RefusedError(Refusal.MALFORMED)
    if not _play_in_time(match_id, user_id, version, move, now):
        # The clock times the player out, unless the site was down or is stalling just now.
        clock.advance(match_id, now)
        with changing(match_id, now) as match:
            _play(match, user_id, version, move, now)


@optimistic
def _play_in_time(
    match_id: str, user_id: int | None, version: int, move: Move, now: datetime
) -> bool:
    with changing(match_id, now) as match:
        if _is_overdue(match, user_id, now):
            return False
        _play(match, user_id, version, move, now)
        return True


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
    if match.waits_for_players:
        # The end of a round counts as seen only once its summary is closed.
        seat.seen_version = version + (match.state.turn is not None)


def _just_timed_out(match: Match, seat: Seat) -> bool:
    if match.end_reason == EndReason.TIMEOUTS:
        return match.ended_by == seat.index
    return any(
        (event.seat, event.move.kind) == (seat.index, TIMEOUT.kind)
        for event in match.state.events[-1:]
    )
