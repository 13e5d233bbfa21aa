"""Handing on a guest's seats: to the account that they sign in to, or to whoever uses a seat link.

Whoever makes a link could open it. So it shows no hand that was dealt before it was used, and takes
nothing from the seat's owner, who has everything back as soon as their own browser is seen again.
"""

from contextlib import suppress
from datetime import datetime

from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.bans import BOTS_NOTICE
from accounts.blocks import blockers_of, kept_apart_from
from accounts.models import User
from games import store, timing
from games.frames import pushes, topics
from games.models import EndReason, Match, Phase, Seat, SeatLink
from games.refusals import Refusal, RefusedError
from games.services import endings, uptime
from games.services.changes import changing, other_seat, own_seat

#: Sent with `venue`, `leaver`, `taker` and `now`, ahead of the seats and in their transaction, so
#: that a table or a tournament can hand over its own part. A receiver says whether it had one, and
#: may raise `RefusedError`.
handing_over = Signal()


def link_to(owner: User, venue: str) -> SeatLink:
    """Asking again gives the same link, until it is used."""
    return SeatLink.objects.get_or_create(owner=owner, venue=venue, is_ended=False)[0]


def offer_link(match_id: str, user_id: int | None, index: int) -> None:
    """Send a link to an absent guest's seat: to the host, or to anyone if it is the host's own."""
    match = store.load(match_id)
    seat, asker = other_seat(match, user_id, index), own_seat(match, user_id)
    if match.host_seat not in (asker.index, index):
        raise RefusedError(Refusal.NOT_ALLOWED, _("Only the host can give back that seat."))
    if not (match.is_live and seat.user and seat.user.is_guest and seat.absent_since):
        message = _("A link can give back only the seat of a guest who is away.")
        raise RefusedError(Refusal.NOT_ALLOWED, message)
    url = reverse("games:seat_link", args=[match.id, link_to(seat.user, match.venue).secret])
    pushes.tell_seats(match, [asker.index], {"type": "seat-link", "seat": index, "url": url})


@transaction.atomic
def use_link(link: SeatLink, player: User, now: datetime) -> None:
    unused = SeatLink.objects.filter(pk=link.pk, user=None)
    owner, venue = link.owner, link.venue
    if not unused.update(user=player, used_at=now):
        if SeatLink.objects.filter(pk=link.pk, user=player, is_ended=False).exists():
            return
        raise RefusedError(Refusal.NOT_ALLOWED, _("This link no longer works."))
    _check_may_take(player, owner, venue)
    try:
        is_needed = _hand_over(venue, owner, player, now, is_owner=False)
    except IntegrityError:
        raise RefusedError(Refusal.NOT_ALLOWED, _("Finish your other match first.")) from None
    if not is_needed:
        raise RefusedError(Refusal.NOT_ALLOWED, _("This link no longer works."))
    if player.is_guest and owner.guest_name:
        player.guest_name = owner.guest_name
        player.picture, player.colour = owner.emblem.picture, str(owner.emblem.colour)
        player.save(update_fields=["guest_name", "picture", "colour"])


def welcome_back(guest: User, **signal: object) -> None:
    """A link is for someone who has lost their seat, which this guest plainly has not."""
    for link in guest.seat_links.filter(is_ended=False):
        take_back(link, timezone.now())


def give_back(player: User, now: datetime) -> None:
    """Seats that came by links are not this player's to lose by a ban or a closed account."""
    for link in player.seat_links_used.filter(is_ended=False):
        take_back(link, now)


def take_back(link: SeatLink, now: datetime) -> None:
    """End a link, and any that were made to the seat while its user had it."""
    # An owner who is held by another match gets this seat when they are next seen.
    with suppress(IntegrityError, RefusedError), transaction.atomic():
        links = SeatLink.objects.select_for_update().filter(venue=link.venue, is_ended=False)
        by_owner = {each.owner_id: each for each in links}
        holder = link.owner
        while later := by_owner.pop(holder.pk, None):
            if later.user is None:
                later.delete()
                break
            later.is_ended, holder = True, later.user
            later.save(update_fields=["is_ended"])
        if holder != link.owner:
            # Someone who came by a link themselves may be its maker, and so is shown no hand.
            is_owner = not any(each.user_id == link.owner_id for each in by_owner.values())
            _hand_over(link.venue, holder, link.owner, now, is_owner=is_owner)


def _check_may_take(player: User, owner: User, venue: str) -> None:
    if player.is_bot:
        raise RefusedError(Refusal.NOT_ALLOWED, BOTS_NOTICE)
    if (
        player.seats.filter(match__venue=venue).exists()
        or player.seat_links.filter(venue=venue, is_ended=False).exists()
    ):
        message = _("You already have a seat of your own here. Use the link in another browser.")
        raise RefusedError(Refusal.NOT_ALLOWED, message)
    live = Match.objects.filter(venue=venue, ended_at=None, seats__user=owner)
    if owner.connections.filter(match__in=live).exists():
        raise RefusedError(Refusal.NOT_ALLOWED, _("That player is at the table just now."))
    if Seat.objects.filter(match__in=live, user__in=kept_apart_from(player)).exists():
        raise RefusedError(Refusal.NOT_ALLOWED, _("You can't join that table."))


def _hand_over(venue: str, leaver: User, taker: User, now: datetime, *, is_owner: bool) -> bool:
    """Whether there was anything still to play for."""
    answers = handing_over.send(SeatLink, venue=venue, leaver=leaver, taker=taker, now=now)
    is_needed = any(answer for _receiver, answer in answers)
    # Asked afresh each time, since a rematch may begin until its forerunner is locked.
    while found := leaver.seats.filter(match__venue=venue).order_by("pk").first():
        with changing(found.match_id, now) as match:
            if seat := match.seat_of(leaver.pk):
                _give(seat, taker, now)
                if is_owner:
                    _show_hand(seat, now)
                else:
                    _hide_hand(seat, now)
            is_needed |= match.is_live
    topics.changed(players=[leaver.pk, taker.pk])
    return is_needed


def _give(seat: Seat, taker: User, now: datetime) -> None:
    is_there = taker.pk in seat.match.connected.values()
    seat.user, seat.absent_since = taker, None if is_there else now


def _show_hand(seat: Seat, now: datetime) -> None:
    """The computer was there only for the link, and must not play the owner's whole match."""
    if seat.is_played_out:
        seat.level, seat.lent = "", False
        if seat is seat.match.seat_on_turn:
            timing.start_wait(seat.match, now)
    seat.hidden_through = 0


def _hide_hand(seat: Seat, now: datetime) -> None:
    match = seat.match
    seat.hidden_through = match.state.round
    if not match.is_live:
        return
    if match.phase == Phase.PLAYING:
        endings.stand_in(match, seat, now, lent=True)
    else:
        seat.level, seat.lent = "", False
    seat.engaged, seat.link_uses = seat.engages, seat.link_uses + 1
    if match.interrupted:
        uptime.resume(match, now)


def adopt_seats(guest: User, account: User) -> None:
    """All but a seat at a live table with someone who blocks the account, which is given up."""
    blockers, now = blockers_of(account), timezone.now()
    for match_id in guest.seats.values_list("match_id", flat=True):
        # The account may have played against this guest, or be in a live match of its own.
        with suppress(IntegrityError), changing(match_id, now) as match:
            seat = match.seat_of(guest.pk)
            if seat is None:
                continue
            if not match.is_live or blockers.isdisjoint(s.user_id for s in match.seat_list):
                seat.user = account
            elif not seat.is_computer:
                endings.unseat(match, seat, EndReason.LEFT, now)
