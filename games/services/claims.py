"""Giving a seat back to a guest whose browser has lost it."""

from datetime import datetime

from django.db import IntegrityError
from django.urls import reverse
from django.utils.crypto import constant_time_compare, get_random_string
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart_from
from accounts.models import User
from games.frames import pushes
from games.models import Match, Seat
from games.refusals import Refusal, RefusedError
from games.services.changes import commit, locked, other_seat, own_seat, update_seat


def offer_link(match_id: str, user_id: int | None, index: int, now: datetime) -> None:
    """Send a link to an absent guest's seat: to the host, or to anyone if it is the host's own."""
    with locked(match_id) as match:
        seat, asker = other_seat(match, user_id, index), own_seat(match, user_id)
        if match.host_seat not in (asker.index, index):
            raise RefusedError(Refusal.NOT_ALLOWED, _("Only the host can give back that seat."))
        # An account can simply sign in again.
        if not (match.is_live and seat.user and seat.user.is_guest and seat.absent_since):
            message = _("A link can give back only the seat of a guest who is away.")
            raise RefusedError(Refusal.NOT_ALLOWED, message)
        if not seat.claim:
            update_seat(seat, claim=get_random_string(24))
            commit(match, now)
    url = reverse("games:claim", args=[match.id, seat.claim])
    pushes.tell_seats(match, [asker.index], {"type": "seat-link", "seat": index, "url": url})


def seat_for(match: Match, secret: str) -> Seat | None:
    seats = match.seat_list if match.is_live else []
    return next((s for s in seats if s.claim and constant_time_compare(s.claim, secret)), None)


def claim_seat(match_id: str, secret: str, player: User, now: datetime) -> None:
    with locked(match_id) as match:
        seat = seat_for(match, secret)
        if seat is None or seat.user is None:
            raise RefusedError(Refusal.NOT_ALLOWED, _("This link no longer works."))
        if match.seat_of(player.pk):
            raise RefusedError(Refusal.NOT_ALLOWED, _("You already have a seat in this match."))
        if kept_apart_from(player) & {other.user_id for other in match.seat_list}:
            raise RefusedError(Refusal.NOT_ALLOWED, _("You can't join that table."))
        if player.is_guest:
            player.guest_name = seat.user.guest_name
            player.save(update_fields=["guest_name"])
        update_seat(seat, user_id=player.pk, claim="", regained=True)
        seat.user = player
        try:
            commit(match, now)
        except IntegrityError:
            raise RefusedError(Refusal.NOT_ALLOWED, _("Finish your other match first.")) from None
