"""Playing again with the same people."""

from collections.abc import Collection
from datetime import datetime

from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.blocks import any_block_among, kept_apart_from
from accounts.models import User
from games import bot_limits, rated_challenges, store, timing
from games.frames import pushes
from games.models import Kind, Match, Seat
from games.queries import lobby_barred_until
from games.quick_forfeits import BAR_NOTICE, LOOK_BACK, barred_opponents
from games.refusals import Refusal, RefusedError
from games.services.changes import changing, optimistic, own_seat, remember
from games.services.dealing import face_down
from games.services.endings import STAND_IN_LEVEL
from games.services.starting import Sitter, draw_up, log_start

#: Sent with a private `rematch` that has been stored, and the `ended_id` of the match before it.
rematch_started = Signal()


def wish_rematch(match_id: str, user_id: int | None, want: bool, now: datetime) -> None:
    """Offer or accept; or withdraw or decline. Two offers at once make one match."""
    try:
        rematch = _wish(match_id, user_id, want, now)
    except IntegrityError:
        raise RefusedError(Refusal.NOT_ALLOWED, _("Someone is already in another match.")) from None
    if rematch:
        log_start(rematch)
        pushes.call_players(rematch)
        if rematch.is_private:
            rematch_started.send_robust(Match, ended_id=match_id, rematch=rematch)
        rematch.connected = {}
        transaction.on_commit(lambda: remember(rematch, now))


@optimistic
def _wish(match_id: str, user_id: int | None, want: bool, now: datetime) -> Match | None:
    with changing(match_id, now) as match:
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
            seat.rematch_wish = ""
        else:
            _replace_wishes(match, {Seat.Wish.WANTS, Seat.Wish.LAPSED}, "")
            seat.rematch_wish = Seat.Wish.DECLINED
        is_agreed = all(other.rematch_wish == Seat.Wish.WANTS for other in match.people)
        return _start_rematch(match, now) if is_agreed else None


def let_offers_lapse(match: Match) -> None:
    _replace_wishes(match, {Seat.Wish.WANTS}, Seat.Wish.LAPSED)
    match.deadline = None


def _offer(match: Match, seat: Seat, now: datetime) -> None:
    _check_may_meet(match, now)
    _replace_wishes(match, {Seat.Wish.DECLINED, Seat.Wish.LAPSED}, "")
    if not any(other.rematch_wish == Seat.Wish.WANTS for other in match.people):
        match.deadline = now + timing.REMATCH_OFFER
    seat.rematch_wish = Seat.Wish.WANTS


def _start_rematch(match: Match, now: datetime) -> Match:
    absent = _owners_of_lent_seats(match, now)
    rematch = draw_up(
        match.rules,
        match.length,
        Kind(match.kind),
        [_sitter(each, absent) for each in match.seat_list],
        now,
        # Friends keep their seats, and so their partners. At a public table nobody may.
        keep_order=match.is_private,
        clocked=match.clocked,
        turn_seconds=match.turn_seconds,
        host_id=None if match.host_seat is None else match.seat_list[match.host_seat].user_id,
        venue=match.venue,
        from_challenge=match.from_challenge,
        after=match,
    )
    for seat in rematch.seat_list:
        if seat.user_id in absent:
            seat.level, seat.lent = STAND_IN_LEVEL, True
    match.rematch_id, match.deadline = rematch.id, None
    match.to_save.extend([rematch, *rematch.seat_list, face_down(rematch)])
    return rematch


def _owners_of_lent_seats(match: Match, now: datetime) -> set[int]:
    """They stay in the group, with a computer keeping their seats until they come."""
    lent = [seat.user_id for seat in match.seat_list if seat.lent and match.waits_for_players]
    if not lent:
        return set()
    everyone = {seat.user_id for seat in match.seat_list}
    return {
        owner.pk
        for owner in User.objects.filter(pk__in=lent)
        if owner.may_play(now) and everyone.isdisjoint(kept_apart_from(owner))
    }


def _sitter(seat: Seat, absent: set[int]) -> Sitter:
    return seat.user if seat.user and (not seat.level or seat.user_id in absent) else seat.level


def note_who_waits(match_id: str, user_ids: Collection[int], now: datetime) -> None:
    """Show a finished match's page who has gone to its table to play again."""
    with changing(match_id, now) as match:
        for seat in match.seat_list:
            seat.waits_at_table = seat.user_id in user_ids


def lead_on(match_id: str, following: Match, now: datetime) -> None:
    """Point a finished match at the one that its table has started next."""
    with changing(match_id, now) as match:
        if match.rematch_id is None:
            match.rematch, match.deadline = following, None


def _check_may_meet(match: Match, now: datetime) -> None:
    ids = {seat.user_id for seat in match.people if seat.user_id}
    if match.from_challenge and not rated_challenges.left_for(ids, now):
        raise RefusedError(Refusal.NOT_ALLOWED, rated_challenges.LIMIT_NOTICE)
    players = [seat.user for seat in match.people if seat.user]
    if notice := bot_limits.obstacle(players, match.clocked, now):
        raise RefusedError(Refusal.NOT_ALLOWED, notice)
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
            seat.rematch_wish = wish
