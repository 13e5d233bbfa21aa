"""Questions about tables."""

from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from accounts.blocks import kept_apart_from
from accounts.models import User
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


def listings(tables: QuerySet[Table], viewer: User | None) -> list[Listing]:
    """The tables, oldest first, without those at which the viewer could not sit for a block."""
    if viewer:
        tables = tables.exclude(places__user__in=kept_apart_from(viewer))
    hosted = [
        (table, places[0].user)
        for table in with_places(tables.order_by("created_at"))
        if (places := table.places.all())
    ]
    stored = Rating.objects.filter(user__in=[host for _, host in hosted])
    ratings = {(rating.user_id, rating.game): rating for rating in stored}
    return [
        Listing(table, host, ratings.get((host.pk, table.game)) or Rating(game=table.game))
        for table, host in hosted
    ]


def waiting_count() -> int:
    return Place.objects.filter(table__is_private=False).count()


def playing_count() -> int:
    return Seat.objects.filter(engaged=True, match__kind=Kind.PUBLIC).count()
