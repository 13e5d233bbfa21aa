"""Playing again with the same people."""

from datetime import datetime

from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.blocks import any_block_among
from accounts.models import User
from games import store, timing
from games.forfeits import BAR_NOTICE, LOOK_BACK, barred_opponents
from games.frames import pushes
from games.models import Kind, Match, Seat
from games.queries import lobby_barred_until
from games.refusals import Refusal, RefusedError
from games.services.changes import change, commit, locked, own_seat, update_seat
from games.services.starting import draw_up, log_start
from games.store.memory import memory_of

#: Sent with the finished private `match`, once its `rematch` is committed.
rematch_started = Signal()


def wish_rematch(match_id: str, user_id: int | None, want: bool, now: datetime) -> None:
    """Offer or accept; or withdraw or decline. Two offers at once make one match."""
    if rematch := change(match_id, now, lambda match: _wish(match, user_id, want, now)):
        log_start(rematch)
        rematch.connected = {}
        with memory_of(rematch.id) as memory:
            memory.keep(rematch, now)


def _wish(match: Match, user_id: int | None, want: bool, now: datetime) -> Match | None:
    seat = own_seat(match, user_id)
    if not match.offers_rematch:
        raise RefusedError(Refusal.NOT_ALLOWED, _("There is no rematch to be had here."))
    if match.rematch_id:
        return None
    if match.deadline is None or match.deadline <= now:
        let_offers_lapse(match)
    if want:
        _offer(match, seat, now)
    elif seat.rematch_wish == Seat.Wish.WANTS:
        update_seat(seat, rematch_wish="")
    else:
        _replace_wishes(match, {Seat.Wish.WANTS, Seat.Wish.LAPSED}, "")
        update_seat(seat, rematch_wish=Seat.Wish.DECLINED)
    if all(other.rematch_wish == Seat.Wish.WANTS for other in match.people):
        return _start_rematch(match, now)
    commit(match, now)
    return None


def let_offers_lapse(match: Match) -> None:
    _replace_wishes(match, {Seat.Wish.WANTS}, Seat.Wish.LAPSED)
    match.deadline = None


def _offer(match: Match, seat: Seat, now: datetime) -> None:
    _check_may_meet(match, now)
    _replace_wishes(match, {Seat.Wish.DECLINED, Seat.Wish.LAPSED}, "")
    if not any(other.rematch_wish == Seat.Wish.WANTS for other in match.people):
        match.deadline = now + timing.REMATCH_OFFER
    update_seat(seat, rematch_wish=Seat.Wish.WANTS)


def _start_rematch(match: Match, now: datetime) -> Match:
    rematch = draw_up(
        match.rules,
        match.length,
        Kind(match.kind),
        [each.user if each.user and not each.level else each.level for each in match.seat_list],
        now,
        # Friends keep their seats, and so their partners. At a public table nobody may.
        keep_order=match.is_private,
        clocked=match.clocked,
        turn_seconds=match.turn_seconds,
        host_id=None if match.host_seat is None else match.seat_list[match.host_seat].user_id,
        after=match,
    )
    match.rematch_id, match.deadline = rematch.id, None
    for row in (rematch, *rematch.seat_list, rematch.next_round):
        store.stage_insert(match, row)
    try:
        commit(match, now)
    except IntegrityError:
        raise RefusedError(Refusal.NOT_ALLOWED, _("Someone is already in another match.")) from None
    pushes.call_players(rematch)
    if match.is_private:
        transaction.on_commit(lambda: rematch_started.send(Match, match=match), robust=True)
    return rematch


def lead_on(match_id: str, following: Match, now: datetime) -> None:
    """Point a finished match at the one that its table has started next."""
    with locked(match_id) as match:
        if match.rematch_id is None:
            match.rematch, match.deadline = following, None
            commit(match, now)


def _check_may_meet(match: Match, now: datetime) -> None:
    ids = {seat.user_id for seat in match.people if seat.user_id}
    if not store.is_anyone_flagged(list(ids), now - LOOK_BACK):
        return
    people = list(User.objects.filter(pk__in=ids))
    # One answer for all of these, so that nobody learns of a block from it.
    if (
        not all(person.may_play(now) for person in people)
        or any_block_among(people)
        or (match.kind == Kind.PUBLIC and any(lobby_barred_until(one, now) for one in people))
    ):
        raise RefusedError(Refusal.NOT_ALLOWED, _("A rematch is not possible."))
    # A bar holds both ways, so the last of them need not be asked.
    if match.rated and any(ids & barred_opponents(person, now) for person in people[:-1]):
        raise RefusedError(Refusal.NOT_ALLOWED, BAR_NOTICE)


def _replace_wishes(match: Match, outdated: set[Seat.Wish], wish: str) -> None:
    for seat in match.people:
        if seat.rematch_wish in outdated:
            update_seat(seat, rematch_wish=wish)
