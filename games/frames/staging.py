"""Positions that belong to no stored match, as the table is given them: lessons and puzzles."""

from django.utils import timezone

from accounts.models import User
from games.engine import State
from games.frames.snapshots import Snapshot, snapshot
from games.models import EndReason, Kind, Match, Phase, Seat


def staged_match(state: State, seat: int, level: str) -> Match:
    """Unsaved, with the reader in `seat` and computers of `level` in the others."""
    match = Match(
        id=f"staged-{state.game}",
        game=state.game,
        length=state.length,
        kind=Kind.PRACTICE,
        clocked=False,
        phase=Phase.WAITING if state.turn is None else Phase.PLAYING,
        version=len(state.events),
    )
    if state.winners is not None:
        match.phase, match.end_reason = Phase.FINISHED, EndReason(state.results[-1].ending.value)
    match.state = state
    match.seat_list = [
        Seat(match=match, index=index, level=level) for index in range(len(state.hands))
    ]
    match.seat_list[seat] = Seat(match=match, index=seat, user=User(pk=0, is_guest=True))
    return match


def staged_snapshot(state: State, seat: int, level: str) -> Snapshot:
    return snapshot(staged_match(state, seat, level), seat, timezone.now())
