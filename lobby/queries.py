"""Questions about tables."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Prefetch, Q, QuerySet, prefetch_related_objects

from accounts.blocks import kept_apart_from
from accounts.models import User
from games.models import Kind, Seat
from games.quick_forfeits import barred_opponents
from lobby.models import Booking, Table
from ratings.models import Rating

CHALLENGE_LIFE = timedelta(minutes=10)
#: For how long after anyone left a table with no clock the sweep looks at whether it may start.
STIRRED_FOR = timedelta(minutes=1)
LATELY = timedelta(hours=12)


class HostedTable(NamedTuple):
    table: Table
    host: User
    #: The host's rating in the table's game, unsaved if they have not played it yet.
    rating: Rating

    @property
    def sitters(self) -> list[int]:
        return [booking.user_id for booking in self.table.bookings.all()]


def with_bookings(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.prefetch_related(_bookings())


def fetch_bookings(table: Table) -> None:
    prefetch_related_objects([table], _bookings())


def _bookings() -> "Prefetch[str]":
    return Prefetch("bookings", Booking.objects.select_related("user"))


def tables_of(player: User) -> QuerySet[Table]:
    """Those at which this player is waiting: a public one first, and then the latest used."""
    return Table.objects.filter(bookings__user=player).order_by("is_private", "-used_at")


def table_of(player: User, now: datetime) -> Table | None:
    """The table that the player is likeliest to be waiting for."""
    return tables_of(player).filter(Q(is_private=False) | Q(used_at__gt=now - LATELY)).first()


def challenges(now: datetime) -> QuerySet[Table]:
    """Those that await an answer, from someone who is free to give one."""
    return Table.objects.filter(
        status=Table.Status.OPEN, challenged__isnull=False, created_at__gt=now - CHALLENGE_LIFE
    ).exclude(challenged__in=Seat.objects.filter(engaged=True).values("user"))


def challenge_to(player: User, now: datetime) -> Table | None:
    waiting = challenges(now).filter(challenged=player).exclude(bookings__user=player)
    return with_bookings(waiting).order_by("created_at").first()


def ended_challenge_of(player: User, now: datetime) -> Table | None:
    untold = player.ended_challenges.filter(used_at__gt=now - LATELY)
    return untold.select_related("challenged").order_by("used_at").first()


def public_tables() -> QuerySet[Table]:
    return Table.objects.filter(status=Table.Status.OPEN, is_private=False)


def with_hosts(tables: QuerySet[Table]) -> list[HostedTable]:
    """The oldest first."""
    seated = [
        table for table in with_bookings(tables.order_by("created_at")) if table.bookings.all()
    ]
    hosts = [table.bookings.all()[0].user for table in seated]
    ratings = {(r.user_id, r.game): r for r in Rating.objects.filter(user__in=hosts)}
    return [
        HostedTable(table, host, ratings.get((host.pk, table.game)) or Rating(game=table.game))
        for table, host in zip(seated, hosts, strict=True)
    ]


def may_sit_with(viewer: User | None, now: datetime) -> Callable[[Collection[int], bool], bool]:
    """A test of the people at a table, and of whether it is rated."""
    shunned = kept_apart_from(viewer) if viewer else set()
    barred = barred_opponents(viewer, now) if viewer else set()
    return lambda ids, is_rated: (
        shunned.isdisjoint(ids) and (not is_rated or barred.isdisjoint(ids))
    )


def gathered_private_tables(now: datetime) -> QuerySet[Table]:
    """Those that may start by themselves: several are on the site, or a host has just left it."""
    private = Booking.objects.filter(table__is_private=True).order_by()
    here = private.filter(present_until__gte=now, table__waits_for_host=False)
    gathered = here.values("table").annotate(people=Count("*")).filter(people__gt=1)
    stirred = private.filter(table__clocked=False, present_until__gte=now - STIRRED_FOR)
    either = Q(pk__in=gathered.values("table")) | Q(pk__in=stirred.values("table"))
    return with_bookings(Table.objects.filter(either))


def playing_count() -> int:
    return Seat.objects.filter(engaged=True, match__kind=Kind.PUBLIC).count()
