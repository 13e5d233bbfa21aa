"""Lending an empty seat to a computer, and taking a seat back from one."""

import random
from datetime import datetime

from django.db import IntegrityError
from django.utils.translation import gettext as _

from accounts.models import User
from games import timing
from games.bots import choose_move
from games.engine import view_for
from games.frames import topics
from games.models import Match, Seat
from games.refusals import Refusal, RefusedError
from games.services import endings, turns, uptime
from games.services.changes import changing, other_seat


def lend_seat(match_id: str, user_id: int | None, index: int, now: datetime) -> None:
    with changing(match_id, now) as match:
        seat = other_seat(match, user_id, index)
        allowed_at = timing.lendable_at(match, seat)
        if allowed_at is None or now < allowed_at:
            message = _("A computer can take a seat only once it has been empty for 30 seconds.")
            raise RefusedError(Refusal.NOT_ALLOWED, None if allowed_at is None else message)
        endings.stand_in(match, seat, now, lent=True)


def return_lent_seat(match: Match, seat: Seat, now: datetime) -> None:
    """With no clock there is nothing to gain by it, so the computer need not finish its turn."""
    if seat.lent and match.is_live and not seat.is_played_out:
        seat.level, seat.lent = "", False
        if seat is match.seat_on_turn:
            timing.start_wait(match, now)


def reclaim_seat(match_id: str, user_id: int | None, now: datetime) -> None:
    try:
        _reclaim(match_id, user_id, now)
    except IntegrityError:
        raise RefusedError(Refusal.NOT_ALLOWED, _("Finish your other match first.")) from None


def _reclaim(match_id: str, user_id: int | None, now: datetime) -> None:
    with changing(match_id, now) as match:
        seat = match.seat_of(user_id)
        if seat is None or user_id is None or not User.objects.get(pk=user_id).may_play(now):
            raise RefusedError(Refusal.NOT_SEATED)
        if not (match.is_live and seat.is_computer):
            raise RefusedError(Refusal.NOT_ALLOWED, _("No computer is holding your seat."))
        if seat.is_played_out:
            raise RefusedError(Refusal.NOT_ALLOWED, _("You take over when this round is over."))
        # The computer finishes its turn, or resigning and coming back would restart one's clock.
        while seat is match.seat_on_turn:
            move = choose_move(view_for(match.state, seat.index), seat.level, random.Random())
            turns.play(match, seat, match.version, move, now)
        if not match.is_live:
            return
        seat.level, seat.lent, seat.engaged = "", False, seat.engages
        topics.match_changed(match)
        if match.interrupted:
            uptime.resume(match, now)
