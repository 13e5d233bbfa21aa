"""Computers' moves. They think outside any lock, from the seat's view alone."""

import random
from collections.abc import Callable
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from games import store
from games.bots import choose_move, loader
from games.engine import view_for
from games.models import Connection, Kind, Match, Pace, Seat
from games.refusals import Refusal, RefusedError
from games.services import turns
from games.services.changes import changing, own_seat


def play_turn(match_id: str, version: int, clock: Callable[[], datetime]) -> None:
    """Move for the computer that was on turn at `version`, if it still is."""
    match = store.load(match_id)
    seat = _computer_on_turn(match, version)
    if seat is None:
        return
    move = choose_move(view_for(match.state, seat.index), seat.level, random.Random())
    now = clock()
    with changing(match_id, now) as match:
        if seat := _computer_on_turn(match, version):
            turns.play(match, seat, version, move, now)


def prepare_search_for(match: Match) -> None:
    """Its page is on its way, which leaves time to load what the expert and hints need."""
    has_expert = any(seat.level == "expert" for seat in match.seat_list)
    if match.is_live and (match.is_practice or has_expert):
        loader.expect_search()


def keep_search_for_players() -> None:
    """However long a player thinks, neither their hint nor the expert's answer waits for a load."""
    may_search = Q(match__kind=Kind.PRACTICE) | Q(match__seats__level="expert")
    seated = Connection.objects.filter(may_search, match__phase__in=Match.LIVE_PHASES)
    if loader.is_apart() and seated.exists():
        loader.expect_search()


def set_pace(match_id: str, user_id: int | None, pace: Pace, now: datetime) -> None:
    with changing(match_id, now) as match:
        own_seat(match, user_id)
        if not match.is_practice:
            raise RefusedError(Refusal.NOT_ALLOWED, _("The pace can be set only in practice."))
        match.pace = pace


def _computer_on_turn(match: Match, version: int) -> Seat | None:
    seat = match.seat_on_turn
    return seat if seat and seat.is_computer and match.version == version else None
