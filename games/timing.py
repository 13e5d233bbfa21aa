"""How long things last, and when a match next needs the server."""

from datetime import datetime, timedelta

from games.engine import TIMEOUT, State
from games.models import Match, Pace, Phase, Seat

LEAST_AFTER_A_DRAW = timedelta(seconds=5)
FIRST_DEAL = timedelta(seconds=20)
FIRST_ARRANGED_DEAL = timedelta(seconds=60)
LATER_DEAL = timedelta(seconds=10)
GRACE = timedelta(seconds=30)
#: How long a seat must be empty before the others may lend it to a computer.
AWAY_TO_LEND = timedelta(seconds=30)
REMATCH_OFFER = timedelta(minutes=1)
TIMEOUTS_TO_FORFEIT = 3

#: A computer's pause before a turn, and after each of its own draws.
COMPUTER_PAUSES = {
    Pace.NORMAL: (timedelta(seconds=0.9), timedelta(seconds=0.4)),
    Pace.FAST: (timedelta(seconds=0.15), timedelta()),
}


def start_wait(match: Match, now: datetime) -> None:
    """Give whoever the match is waiting for their full time."""
    allowance = _allowance(match)
    match.wait_began_at = now
    match.deadline = None if allowance is None else now + allowance


def keep_deadline(match: Match, now: datetime) -> None:
    """A draw keeps the turn's deadline, but leaves time to look at the new tile."""
    if match.deadline:
        match.deadline = max(match.deadline, now + LEAST_AFTER_A_DRAW)
    else:
        # With no clock this is what the days before a lapse are counted from.
        match.wait_began_at = now


def timeouts_of(state: State, seat: int) -> int:
    """In this round."""
    return sum(event.move.kind == TIMEOUT.kind and event.seat == seat for event in state.events)


def is_last_timeout(state: State, seat: int) -> bool:
    """Whether this seat's next timeout would forfeit."""
    return timeouts_of(state, seat) + 1 >= TIMEOUTS_TO_FORFEIT


def is_paused(match: Match) -> bool:
    """Whether the clock and the computers are waiting for somebody to come back."""
    return match.interrupted or (match.is_practice and match.seat_list[0].absent_since is not None)


def grace_ends(match: Match, seat: Seat) -> datetime | None:
    """When an absence becomes a forfeit."""
    if seat.absent_since is None or seat.is_computer or not (match.engages and match.is_live):
        return None
    is_running = match.is_dealt or (match.interrupted and not match.is_private)
    return seat.absent_since + GRACE if is_running else None


def forfeits_by(match: Match, seat: Seat) -> datetime | None:
    """The latest that an absent player forfeits. A last timeout may cut their grace short."""
    latest = grace_ends(match, seat)
    is_timed = seat is match.seat_on_turn and not is_paused(match)
    if latest and match.deadline and is_timed and is_last_timeout(match.state, seat.index):
        return min(latest, match.deadline)
    return latest


def lendable_at(match: Match, seat: Seat) -> datetime | None:
    """When the others may give an absent player's seat to a computer."""
    if (
        seat.absent_since is None
        or seat.is_computer
        or not (match.waits_for_players and match.is_live)
    ):
        return None
    return seat.absent_since + AWAY_TO_LEND if match.rules.seats > 2 else None


def next_due(match: Match) -> datetime | None:
    moments = [grace_ends(match, seat) for seat in match.seat_list]
    if not is_paused(match):
        moments.append(match.deadline)
    return min((moment for moment in moments if moment), default=None)


def _allowance(match: Match) -> timedelta | None:
    if match.phase == Phase.WAITING and match.engages:
        if match.is_dealt:
            return LATER_DEAL
        if match.is_arranged:
            return FIRST_ARRANGED_DEAL
        return None if match.is_private else FIRST_DEAL
    seat = match.seat_on_turn
    if seat is None:
        return None
    if seat.is_computer:
        return COMPUTER_PAUSES[Pace(match.pace)][match.state.has_drawn]
    return timedelta(seconds=match.turn_seconds) if match.clocked else None
