"""Taking a seat back from the computer that stood in."""

from datetime import datetime

from django.db import IntegrityError
from django.utils.translation import gettext as _

from accounts.models import User
from games.refusals import Reason, RefusedError
from games.services import uptime
from games.services.changes import commit, locked, update_seat


def reclaim_seat(match_id: str, user_id: int | None, now: datetime) -> None:
    with locked(match_id) as match:
        seat = match.seat_of(user_id)
        if seat is None or user_id is None or not User.objects.get(pk=user_id).may_play(now):
            raise RefusedError(Reason.NOT_SEATED)
        if not (match.is_live and seat.is_computer):
            raise RefusedError(Reason.NOT_ALLOWED, _("No computer is holding your seat."))
        if seat is match.seat_on_turn and not match.interrupted:
            # Or resigning and coming straight back would restart one's clock, for ever.
            raise RefusedError(Reason.NOT_ALLOWED, _("The computer is moving. Try again after it."))
        try:
            update_seat(seat, level="", engaged=True)
        except IntegrityError:
            raise RefusedError(Reason.NOT_ALLOWED, _("Finish your other match first.")) from None
        if match.interrupted:
            uptime.resume(match, now)
        commit(match, now)
