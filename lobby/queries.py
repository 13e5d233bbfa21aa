"""Questions about tables."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Prefetch, QuerySet

from accounts.blocks import kept_apart_from
from accounts.models import User
from games.forfeits import barred_opponents
from games.models import Kind, Seat
from lobby.models import Place, Table
from ratings.models import Rating


class Listing(NamedTuple):
    table: Table
    host: User
    #: The host's rating in the table's game, unsaved if they have not played it yet.
    rating: Rating


def with_places(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.prefetch_related(Prefetch("places", Place.objects.select_related("user")))


def table_of(player: User) -> Table | None:
    """The table at which this player is waiting."""
    return Table.objects.filter(places__user=player).first()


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
    """Those with several people on the site. Most invitations have only an absent host."""
    here = Place.objects.filter(present_until__gte=now, table__is_private=True).order_by()
    gathered = here.values("table").annotate(people=Count("*")).filter(people__gt=1)
    return with_places(Table.objects.filter(pk__in=gathered.values("table")))


def waiting_count() -> int:
    return Place.objects.filter(table__is_private=False).count()


def playing_count() -> int:
    return Seat.objects.filter(engaged=True, match__kind=Kind.PUBLIC).count()
