"""Taking a seat back from the computer that stood in."""

import random
from datetime import datetime

from django.db import IntegrityError
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots import choose_move
from games.engine import view_for
from games.refusals import Refusal, RefusedError
from games.services import turns, uptime
from games.services.changes import commit, locked, update_seat


def reclaim_seat(match_id: str, user_id: int | None, now: datetime) -> None:
    with locked(match_id) as match:
        seat = match.seat_of(user_id)
        if seat is None or user_id is None or not User.objects.get(pk=user_id).may_play(now):
            raise RefusedError(Refusal.NOT_SEATED)
        if not (match.is_live and seat.is_computer):
            raise RefusedError(Refusal.NOT_ALLOWED, _("No computer is holding your seat."))
        # The computer finishes its turn, or resigning and coming back would restart one's clock.
        while seat is match.seat_on_turn:
            move = choose_move(view_for(match.state, seat.index), seat.level, random.Random())
            turns.play(match, seat, match.version, move, now)
        if not match.is_live:
            return
        try:
            update_seat(seat, level="", engaged=True)
        except IntegrityError:
            raise RefusedError(Refusal.NOT_ALLOWED, _("Finish your other match first.")) from None
        if match.interrupted:
            uptime.resume(match, now)
        commit(match, now)
