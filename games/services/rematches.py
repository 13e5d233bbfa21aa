"""Playing again with the same people."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Block, User
from games.live import pushes
from games.models import Kind, Match, Seat
from games.queries import lobby_barred_until
from games.refusals import Reason, RefusedError
from games.services.changes import commit, locked, own_seat, update_seat
from games.services.starting import DEFAULT_LEVEL, AlreadyPlayingError, start_match
from ratings.models import Outcome


def wish_rematch(match_id: str, user_id: int | None, want: bool, now: datetime) -> None:
    """Offer or accept; or withdraw or decline. The lock makes one match of two offers at once."""
    with locked(match_id) as match:
        seat = own_seat(match, user_id)
        if not match.offers_rematch:
            raise RefusedError(Reason.NOT_ALLOWED, _("There is no rematch to be had here."))
        if match.rematch_id:
            return
        if want:
            _offer(match, seat, now)
        elif seat.rematch_wish == Seat.Wish.WANTS:
            update_seat(seat, rematch_wish="")
        else:
            _clear_wishes(match, Seat.Wish.WANTS)
            update_seat(seat, rematch_wish=Seat.Wish.DECLINED)
        commit(match, now)


def _offer(match: Match, seat: Seat, now: datetime) -> None:
    _clear_wishes(match, Seat.Wish.DECLINED)
    update_seat(seat, rematch_wish=Seat.Wish.WANTS)
    if any(other.rematch_wish != Seat.Wish.WANTS for other in match.people):
        return
    people = list(User.objects.filter(pk__in=[other.user_id for other in match.people]))
    if not _may_meet(match, people, now):
        raise RefusedError(Reason.NOT_ALLOWED, _("A rematch is not possible."))
    try:
        match.rematch = start_match(
            match.game,
            match.length,
            Kind(match.kind),
            people,
            now,
            clocked=match.clocked,
            level=next((s.level for s in match.seat_list if not s.user_id), DEFAULT_LEVEL),
            series_wins={
                s.user_id: (s.series_wins or 0) + (s.outcome == Outcome.WIN) for s in match.people
            },
        )
    except AlreadyPlayingError:
        raise RefusedError(Reason.NOT_ALLOWED, _("Someone is already in another match.")) from None
    pushes.call_players(match.rematch)


def _may_meet(match: Match, people: list[User], now: datetime) -> bool:
    if match.kind == Kind.PUBLIC and any(lobby_barred_until(person, now) for person in people):
        return False
    is_blocked = Block.objects.filter(blocker__in=people, blocked__in=people).exists()
    return not is_blocked and all(person.may_play(now) for person in people)


def _clear_wishes(match: Match, outdated: Seat.Wish) -> None:
    for seat in match.people:
        if seat.rematch_wish == outdated:
            update_seat(seat, rematch_wish="")
