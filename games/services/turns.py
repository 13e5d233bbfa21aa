"""The one way to write a move, whether a person, a computer or the clock makes it."""

from datetime import datetime

from games import timing
from games.engine import DRAW, PASS, IllegalMoveError, Move
from games.models import Match, Seat, StoredMove
from games.refusals import FAULT_MESSAGES, Refusal, RefusedError
from games.services import dealing, endings


def check_turn(match: Match, seat: Seat, version: int) -> None:
    if version != match.version:
        raise RefusedError(Refusal.STALE)
    if seat is not match.seat_on_turn:
        raise RefusedError(Refusal.NOT_YOUR_TURN)


def play(match: Match, seat: Seat, version: int, move: Move, now: datetime) -> None:
    check_turn(match, seat, version)
    try:
        state = match.rules.apply(match.state, move)
    except IllegalMoveError as error:
        raise RefusedError(Refusal.ILLEGAL, FAULT_MESSAGES[error.fault]) from error
    match.set_state(state)
    match.version += 1
    stored = StoredMove(
        match_id=match.id,
        version=match.version,
        round=state.round,
        seat=seat.index,
        text=str(move),
        by_computer=seat.is_computer,
        played_at=now,
    )
    match.to_save.append(stored)
    if state.winners is not None:
        endings.finish(match, now)
        return
    if state.turn is None:
        dealing.end_played_out_hands(match, now)
        dealing.wait_for_deal(match)
    if move == DRAW and state.turn is not None and not seat.is_computer:
        timing.keep_deadline(match, now)
    else:
        timing.start_wait(match, now)
    if (waiting := match.seat_on_turn) and not state.hands[waiting.index]:
        # A partner who has gone out only passes, so nobody waits for them.
        play(match, waiting, match.version, PASS, now)
