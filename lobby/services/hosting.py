"""What only a table's host may do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.frames import topics
from games.models import Match, SeatLink
from games.services.guest_seats import link_to
from lobby.models import Booking, Table
from lobby.services import seating
from lobby.services.joining import Setup
from lobby.services.seating import LobbyError


def start_early(host: User, table_id: str, level: str, now: datetime) -> Table | Match:
    """Start now, with computers in any empty seats. A private match waits for anyone away."""
    with seating.lobby_lock():
        seating.drop(seating.GONE_TO_PLAY)
        table = seating.load(table_id)
        if not table.is_open:
            return table
        _require_host(table, host, now)
        if not table.may_start_early:
            raise LobbyError(_("This table starts when it is full."))
        if not table.is_private:
            # Waiting for a stranger who has wandered off would only end in a no-show.
            away = [booking.pk for booking in table.bookings.all() if not booking.is_here(now)]
            seating.drop(Q(pk__in=away) & ~Q(user=host))
        elif table.clocked and (busy := seating.busy_at(table)):
            message = _("%(name)s is in another match. Wait for them, or take them off the table.")
            raise LobbyError(message % {"name": busy[0].display_name})
        seating.require_room_for_bots(table.people, table.clocked, now)
        return seating.start(seating.load(table_id), now, level)


def put_computer(host: User, table_id: str, seat: int, level: str, now: datetime) -> Table | Match:
    with _arranging(host, table_id, now, seat) as table:
        if table.bookings.filter(seat=seat).exists():
            raise LobbyError(_("Somebody is in that seat. Take them off the table first."))
        table.computers[str(seat)] = level
        table.has_chosen_seats = True
        return seating.settle(table, now)


def unseat(
    host: User, table_id: str, seat: int, user_id: int | None, now: datetime
) -> Table | Match:
    """Empty a seat of the person named, or else of its computer. A stale page removes nobody."""
    with _arranging(host, table_id, now, seat) as table:
        if user_id is None:
            table.computers.pop(str(seat), None)
        elif user_id != host.pk and table.bookings.filter(seat=seat, user=user_id).delete()[0]:
            table.removed.append(user_id)
        return seating.settle(table, now)


def swap_seats(
    host: User, table_id: str, sitter: str, one: int, other: int, now: datetime
) -> Table | Match:
    """Move the sitter from one seat to the other. Naming them keeps a repeat from undoing it."""
    with _arranging(host, table_id, now, one, other) as table:
        if table.sitter_in(other) == sitter:
            return table
        if table.sitter_in(one) != sitter:
            raise LobbyError(_("The seats have just changed. Look at them, and try again."))
        across = {one: other, other: one}
        for booking in table.bookings.all():
            booking.seat = across.get(booking.seat, booking.seat)
        Booking.objects.bulk_update(table.bookings.all(), ["seat"])
        computers = table.computers.items()
        table.computers = {str(across.get(int(seat), seat)): level for seat, level in computers}
        table.has_chosen_seats = True
        return seating.settle(table, now)


def change_rules(host: User, table_id: str, setup: Setup, now: datetime) -> Table | Match:
    """People in seats that are no more move up, in place of computers if need be."""
    with _arranging(host, table_id, now) as table:
        seats, bookings = setup.rules.seats, list(table.bookings.all())
        if len(bookings) > seats:
            raise LobbyError(_("More people are here than those rules have seats for."))
        free = [seat for seat in range(seats) if all(booking.seat != seat for booking in bookings)]
        free.sort(key=lambda seat: str(seat) in table.computers)
        for booking in (booking for booking in bookings if booking.seat >= seats):
            booking.seat = free.pop(0)
        Booking.objects.bulk_update(bookings, ["seat"])
        table.computers = {
            seat: level for seat, level in table.computers.items() if int(seat) in free
        }
        # A table that has grown past two must not start before its host has arranged the seats.
        table.waits_for_host |= table.rules.seats == 2 < seats
        for name, value in setup.fields.items():
            setattr(table, name, value)
        return seating.settle(table, now)


def set_listed(host: User, table_id: str, is_listed: bool, now: datetime) -> Table | Match:
    with _arranging(host, table_id, now) as table:
        if is_listed and host.is_guest:
            raise LobbyError(_("Sign in to list a table in the lobby."))
        if is_listed and table.has_bot:
            raise LobbyError(_("A table with a bot can’t be listed in the lobby."))
        if is_listed:
            seating.unlist_others(host, table, now)
        table.is_listed = is_listed
        topics.changed(topics.LOBBY)
        return seating.settle(table, now)


def link_to_seat(asker: User, table_id: str, user_id: int | None, now: datetime) -> SeatLink:
    """The other players may ask too, but only for the host's seat."""
    table = seating.load(table_id)
    booking = next(
        (each for each in table.linkable_by(asker, now) if each.user_id == user_id), None
    )
    if booking is None:
        raise LobbyError(_("A link can give back only the seat of a guest who is away."))
    return link_to(booking.user, table.pk)


@contextmanager
def _arranging(host: User, table_id: str, now: datetime, *seats: int) -> Iterator[Table]:
    with seating.lobby_lock():
        table = seating.load(table_id)
        if not (table.is_open and table.is_private) or table.challenged_id:
            raise LobbyError(_("This table can’t be changed now."))
        _require_host(table, host, now)
        if any(seat not in range(table.rules.seats) for seat in seats):
            raise LobbyError(_("This table has no such seat."))
        yield table


def _require_host(table: Table, player: User, now: datetime) -> None:
    host = table.host_at(now)
    if host is None or host.user_id != player.pk:
        raise LobbyError(_("Only the host can do that."))
