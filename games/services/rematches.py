"""Playing again with the same people."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.blocks import any_block_among
from accounts.models import User
from games import timing
from games.forfeits import BAR_NOTICE, barred_opponents
from games.frames import pushes
from games.models import Kind, Match, Seat
from games.queries import lobby_barred_until
from games.refusals import Refusal, RefusedError
from games.services.changes import commit, locked, own_seat, update_seat
from games.services.starting import DEFAULT_LEVEL, AlreadyPlayingError, start_match
from ratings.models import Outcome


def wish_rematch(match_id: str, user_id: int | None, want: bool, now: datetime) -> None:
    """Offer or accept; or withdraw or decline. The lock makes one match of two offers at once."""
    with locked(match_id) as match:
        seat = own_seat(match, user_id)
        if not match.offers_rematch:
            raise RefusedError(Refusal.NOT_ALLOWED, _("There is no rematch to be had here."))
        if match.rematch_id:
            return
        if match.deadline is None or match.deadline <= now:
            let_offers_lapse(match)
        if want:
            _offer(match, seat, now)
        elif seat.rematch_wish == Seat.Wish.WANTS:
            update_seat(seat, rematch_wish="")
        else:
            _replace_wishes(match, {Seat.Wish.WANTS, Seat.Wish.LAPSED}, "")
            update_seat(seat, rematch_wish=Seat.Wish.DECLINED)
        commit(match, now)


def let_offers_lapse(match: Match) -> None:
    _replace_wishes(match, {Seat.Wish.WANTS}, Seat.Wish.LAPSED)
    match.deadline = None


def _offer(match: Match, seat: Seat, now: datetime) -> None:
    people = list(User.objects.filter(pk__in=[other.user_id for other in match.people]))
    _check_may_meet(match, people, now)
    _replace_wishes(match, {Seat.Wish.DECLINED, Seat.Wish.LAPSED}, "")
    if not any(other.rematch_wish == Seat.Wish.WANTS for other in match.people):
        match.deadline = now + timing.REMATCH_OFFER
    update_seat(seat, rematch_wish=Seat.Wish.WANTS)
    if any(other.rematch_wish != Seat.Wish.WANTS for other in match.people):
        return
    match.deadline = None
    try:
        match.rematch = start_match(
            match.rules,
            match.length,
            Kind(match.kind),
            [None if each.is_computer else each.user for each in match.seat_list],
            now,
            # Friends keep their partners. At a public table nobody may arrange one.
            keep_order=match.kind == Kind.PRIVATE and match.rules.has_pairs,
            clocked=match.clocked,
            level=next((s.level for s in match.seat_list if not s.user_id), DEFAULT_LEVEL),
            series_wins={
                s.user_id: (s.series_wins or 0) + (s.outcome == Outcome.WIN) for s in match.people
            },
        )
    except AlreadyPlayingError:
        raise RefusedError(Refusal.NOT_ALLOWED, _("Someone is already in another match.")) from None
    pushes.call_players(match.rematch)


def _check_may_meet(match: Match, people: list[User], now: datetime) -> None:
    # One answer for all of these, so that nobody learns of a block from it.
    if (
        not all(person.may_play(now) for person in people)
        or any_block_among(people)
        or (match.kind == Kind.PUBLIC and any(lobby_barred_until(one, now) for one in people))
    ):
        raise RefusedError(Refusal.NOT_ALLOWED, _("A rematch is not possible."))
    ids = {person.pk for person in people}
    # A bar holds both ways, so the last of them need not be asked.
    if match.rated and any(ids & barred_opponents(person, now) for person in people[:-1]):
        raise RefusedError(Refusal.NOT_ALLOWED, BAR_NOTICE)


def _replace_wishes(match: Match, outdated: set[Seat.Wish], wish: str) -> None:
    for seat in match.people:
        if seat.rematch_wish in outdated:
            update_seat(seat, rematch_wish=wish)
