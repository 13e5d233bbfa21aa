"""What only a table's host may do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Match
from lobby.models import Place, Table
from lobby.services import core
from lobby.services.core import LobbyError
from lobby.services.joining import Setup


def start_early(host: User, table_id: str, level: str, now: datetime) -> Table | Match:
    """Start now, with computers in any empty seats. A private match waits for anyone away."""
    with core.lobby_lock():
        core.drop(core.GONE_TO_PLAY)
        table = core.load(table_id)
        if not table.is_open:
            return table
        _require_host(table, host, now)
        if not table.may_start_early:
            raise LobbyError(_("This table starts when it is full."))
        if not table.is_private:
            # Waiting for a stranger who has wandered off would only end in a no-show.
            away = [place.pk for place in table.places.all() if not place.is_here(now)]
            core.drop(Q(pk__in=away) & ~Q(user=host))
        elif table.clocked and (busy := core.busy_at(table)):
            message = _("%(name)s is in another match. Wait for them, or take them off the table.")
            raise LobbyError(message % {"name": busy[0].display_name})
        return core.start(core.load(table_id), now, level)


def put_computer(host: User, table_id: str, seat: int, level: str, now: datetime) -> Table | Match:
    with _arranging(host, table_id, now, seat) as table:
        if table.places.filter(seat=seat).exists():
            raise LobbyError(_("Somebody is in that seat. Take them off the table first."))
        table.computers[str(seat)] = level
        table.is_arranged = True
        return core.settle(table, now)


def unseat(
    host: User, table_id: str, seat: int, user_id: int | None, now: datetime
) -> Table | Match:
    """Empty a seat of the person named, or else of its computer. A stale page removes nobody."""
    with _arranging(host, table_id, now, seat) as table:
        if user_id is None:
            table.computers.pop(str(seat), None)
        elif user_id != host.pk and table.places.filter(seat=seat, user=user_id).delete()[0]:
            table.removed.append(user_id)
        return core.settle(table, now)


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
        for place in table.places.all():
            place.seat = across.get(place.seat, place.seat)
        Place.objects.bulk_update(table.places.all(), ["seat"])
        computers = table.computers.items()
        table.computers = {str(across.get(int(seat), seat)): level for seat, level in computers}
        table.is_arranged = True
        return core.settle(table, now)


def change_rules(host: User, table_id: str, setup: Setup, now: datetime) -> Table | Match:
    """People in seats that are no more move up, in place of computers if need be."""
    with _arranging(host, table_id, now) as table:
        seats, places = setup.rules.seats, list(table.places.all())
        if len(places) > seats:
            raise LobbyError(_("More people are here than those rules have seats for."))
        free = [seat for seat in range(seats) if all(place.seat != seat for place in places)]
        free.sort(key=lambda seat: str(seat) in table.computers)
        for place in (place for place in places if place.seat >= seats):
            place.seat = free.pop(0)
        Place.objects.bulk_update(places, ["seat"])
        table.computers = {
            seat: level for seat, level in table.computers.items() if int(seat) in free
        }
        for name, value in setup.fields.items():
            setattr(table, name, value)
        return core.settle(table, now)


@contextmanager
def _arranging(host: User, table_id: str, now: datetime, *seats: int) -> Iterator[Table]:
    with core.lobby_lock():
        table = core.load(table_id)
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
