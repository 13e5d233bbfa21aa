"""How long things last, and when a match next needs the server."""

from datetime import datetime, timedelta

from games.engine import TIMEOUT, State
from games.models import Match, Pace, Phase, Seat

LEAST_AFTER_A_DRAW = timedelta(seconds=5)
FIRST_DEAL = timedelta(seconds=20)
FIRST_ARRANGED_DEAL = timedelta(seconds=60)
LATER_DEAL = timedelta(seconds=10)
GRACE = timedelta(seconds=30)
#: How long someone must have had no visible page at a private match to count as away.
AWAY = timedelta(seconds=30)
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


def away_at(seat: Seat) -> datetime | None:
    """When an absent person counts as away."""
    return seat.absent_since + AWAY if seat.user_id and seat.absent_since else None


def lendable_at(match: Match, seat: Seat) -> datetime | None:
    """When the others may give an absent player's seat to a computer."""
    may_lend = match.waits_for_players and match.is_live and match.rules.seats > 2
    return away_at(seat) if may_lend and not seat.is_computer else None


def deal_due_at(match: Match) -> datetime | None:
    """With no clock, one who is ready waits only for those who are not away."""
    if not (match.waits_for_players and match.phase == Phase.WAITING):
        return None
    awaited = [away_at(seat) for seat in match.people if not seat.ready]
    if None in awaited or len(awaited) == len(match.people):
        return None
    return max(filter(None, awaited), default=None)


def forced_move_at(match: Match) -> datetime | None:
    """When the server makes the only move of someone who is away, at a computer's pace."""
    seat, state = match.seat_on_turn, match.state
    if not (match.waits_for_players and seat and not seat.is_computer and (away := away_at(seat))):
        return None
    is_wanted = seat.plays_only_moves and len(match.rules.legal_moves(state)) == 1
    if not (is_wanted or match.rules.is_openly_forced(state)):
        return None
    return max(away, match.wait_began_at + COMPUTER_PAUSES[Pace.NORMAL][state.has_drawn])


def notice_due_at(match: Match, seat: Seat) -> datetime | None:
    """When someone is due word that their table has started, needs them, or has finished."""
    if not (match.is_private and seat.absent_since) or seat.notified_version == match.version:
        return None
    has_news = has_never_come(match, seat) or (match.waits_for_players and _has_news(match, seat))
    return away_at(seat) if has_news else None


def has_never_come(match: Match, seat: Seat) -> bool:
    """And has not been told that the match is there."""
    return match.is_live and seat.notified_version is None and seat.absent_since == match.created_at


def next_due(match: Match) -> datetime | None:
    moments = [grace_ends(match, seat) for seat in match.seat_list]
    if not is_paused(match):
        moments.append(match.deadline)
    return min(filter(None, moments), default=None)


def next_wake(match: Match) -> datetime | None:
    """The sooner of what the clock has to do, and what is to be done for someone who is away."""
    moments = [next_due(match)]
    if match.is_private:
        notices = (notice_due_at(match, seat) for seat in match.seat_list)
        moments += [deal_due_at(match), forced_move_at(match), *notices]
    return min(filter(None, moments), default=None)


def _has_news(match: Match, seat: Seat) -> bool:
    if not match.is_live:
        return seat.lent or not seat.is_computer
    if match.phase == Phase.PLAYING:
        return seat.is_awaited and forced_move_at(match) is None
    # Anyone who is there, or ready, will get the round dealt without them.
    return seat.is_awaited and all(each.absent_since and not each.ready for each in match.people)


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
