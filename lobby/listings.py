"""The private tables that their hosts have listed in the lobby."""

from datetime import datetime
from typing import NamedTuple

from django.template.loader import render_to_string

from accounts.blocks import kept_apart_from
from accounts.models import User
from lobby import queries
from lobby.models import Table

MOST_SHOWN = 20


class Listing(NamedTuple):
    """It is in one language, and holds no model, to be cached."""

    table_id: str
    host_name: str
    sitters: list[int]
    html: str


def listed_tables(now: datetime) -> list[tuple[Table, User]]:
    """With their hosts: those with a free seat and a host who is on the site, the oldest first."""
    attended = Table.objects.filter(
        is_listed=True, status=Table.Status.OPEN, bookings__present_until__gte=now
    )
    found = []
    for table in queries.with_bookings(attended.distinct().order_by("created_at")):
        host = table.host_at(now)
        if host and host.is_here(now) and not host.user.is_guest and table.free_seats:
            found.append((table, host.user))
    return found[:MOST_SHOWN]


def listings(now: datetime) -> list[Listing]:
    return [
        Listing(
            table.pk,
            host.username,
            table.sitters,
            render_to_string("lobby/_listing.html", {"table": table, "host": host}),
        )
        for table, host in listed_tables(now)
    ]


def open_to(reader: User | None, listed: list[Listing], now: datetime) -> list[Listing]:
    """Without those at which the reader may not sit."""
    if not (reader and listed):
        return listed
    shunned = kept_apart_from(reader)
    return [one for one in listed if reader.may_play(now) and shunned.isdisjoint(one.sitters)]
