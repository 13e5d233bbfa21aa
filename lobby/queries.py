"""Questions about tables."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Prefetch, Q, QuerySet, prefetch_related_objects

from accounts.blocks import kept_apart_from
from accounts.models import User
from games.forfeits import barred_opponents
from games.models import Kind, Seat
from lobby.models import Place, Table
from ratings.models import Rating

CHALLENGE_LIFE = timedelta(minutes=10)
LATELY = timedelta(hours=12)


class Listing(NamedTuple):
    table: Table
    host: User
    #: The host's rating in the table's game, unsaved if they have not played it yet.
    rating: Rating


def with_places(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.prefetch_related(_places())


def fetch_places(table: Table) -> None:
    prefetch_related_objects([table], _places())


def _places() -> "Prefetch[str]":
    return Prefetch("places", Place.objects.select_related("user"))


def tables_of(player: User) -> QuerySet[Table]:
    """Those at which this player is waiting: a public one first, and then the latest used."""
    return Table.objects.filter(places__user=player).order_by("is_private", "-used_at")


def table_of(player: User, now: datetime) -> Table | None:
    """The table that the player is likeliest to be waiting for."""
    return tables_of(player).filter(Q(is_private=False) | Q(used_at__gt=now - LATELY)).first()


def challenges(now: datetime) -> QuerySet[Table]:
    """Those that await an answer, from someone who is free to give one."""
    return Table.objects.filter(
        status=Table.Status.OPEN,
        challenged__isnull=False,
        created_at__gt=now - CHALLENGE_LIFE,
    ).exclude(challenged__in=Seat.objects.filter(engaged=True).values("user"))


def challenge_to(player: User, now: datetime) -> Table | None:
    waiting = challenges(now).filter(challenged=player).exclude(places__user=player)
    return with_places(waiting).order_by("created_at").first()


def public_tables() -> QuerySet[Table]:
    return Table.objects.filter(status=Table.Status.OPEN, is_private=False)


def listings(tables: QuerySet[Table], viewer: User | None, now: datetime) -> list[Listing]:
    """The tables, oldest first, without those at which the viewer may not sit with someone."""
    barred: set[int] = set()
    if viewer:
        tables = tables.exclude(places__user__in=kept_apart_from(viewer))
        barred = barred_opponents(viewer, now)
    hosted = [
        (table, places[0].user)
        for table in with_places(tables.order_by("created_at"))
        if (places := table.places.all())
        and not (table.is_rated and any(place.user_id in barred for place in places))
    ]
    stored = Rating.objects.filter(user__in=[host for _, host in hosted])
    ratings = {(rating.user_id, rating.game): rating for rating in stored}
    return [
        Listing(table, host, ratings.get((host.pk, table.game)) or Rating(game=table.game))
        for table, host in hosted
    ]


def gathered_private_tables(now: datetime) -> QuerySet[Table]:
    """Those that start by themselves, with several people on the site. Most have an absent host."""
    here = Place.objects.filter(
        present_until__gte=now, table__is_private=True, table__waits_for_host=False
    ).order_by()
    gathered = here.values("table").annotate(people=Count("*")).filter(people__gt=1)
    return with_places(Table.objects.filter(pk__in=gathered.values("table")))


def waiting_count() -> int:
    return Place.objects.filter(table__is_private=False).count()


def playing_count() -> int:
    return Seat.objects.filter(engaged=True, match__kind=Kind.PUBLIC).count()
