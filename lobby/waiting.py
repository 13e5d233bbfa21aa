"""Who is waiting at public and listed tables, as one reader should see it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from django.db.models import Min
from django.utils.translation import gettext as _

from accounts.models import User
from games.frames import topics
from games.models import Seat
from lobby import queries
from lobby.listings import listed_tables
from lobby.models import Table
from ratings.models import Rating

#: After this a table is unlikely to fill at once, so its people are offered something else.
SHORT_WAIT = timedelta(seconds=20)


class Opening(NamedTuple):
    """A table with a seat to take. It is in one language, and holds no model, to be cached."""

    table_id: str
    game: str
    game_name: str
    #: What a player should know before they sit down, such as its length.
    terms: list[str]
    is_rated: bool
    is_listed: bool
    sitters: tuple[int, ...]
    #: Those of them who are on the site, and in no match.
    present: tuple[int, ...]
    free_seats: int
    #: Whether one more player would begin a match on the clock.
    starts_at_once: bool
    host_id: int
    host_name: str
    host_badge: str
    elo: int
    is_provisional: bool


def openings(now: datetime) -> list[Opening]:
    """Those nearest to starting first, and then the oldest."""
    # One search opens its tables at the same moment, so they go by the order of sitting down.
    in_order = queries.public_tables().alias(first=Min("bookings")).order_by("created_at", "first")
    public = queries.with_bookings(in_order)
    tables = [*public, *(table for table, _host in listed_tables(now))]
    sitters = {sitter for table in tables for sitter in table.sitters}
    playing = set(
        Seat.objects.filter(engaged=True, user__in=sitters).values_list("user", flat=True)
    )
    rating_of, found = queries.ratings_of(sitters), []
    for table in tables:
        here = [each.user for each in table.bookings.all() if each.is_here(now)]
        if present := [person for person in here if person.pk not in playing]:
            found.append(_opening(table, present, rating_of(present[0].pk, table.game)))
    return sorted(found, key=lambda one: (not one.starts_at_once, one.free_seats))


def _opening(table: Table, present: list[User], rating: Rating) -> Opening:
    terms = (
        _("Rated") if table.is_rated else _("Unrated"),
        *table.particulars,
        table.length_name,
        _("House rules") if table.has_house_rules else "",
        "" if table.clocked else _("No clock"),
    )
    lacks_one = table.free_seats == 1 and len(present) == len(table.sitters)
    return Opening(
        table.pk,
        table.game,
        str(table.entry.name),
        [str(term) for term in terms if term],
        table.is_rated,
        table.is_listed,
        sitters=tuple(table.sitters),
        present=tuple(person.pk for person in present),
        free_seats=table.free_seats,
        starts_at_once=lacks_one and table.clocked and not table.waits_for_host,
        host_id=present[0].pk,
        host_name=present[0].display_name,
        host_badge=str(present[0].badge),
        elo=rating.elo,
        is_provisional=rating.is_provisional,
    )


def shared_openings(now: datetime) -> list[Opening]:
    """For a crowd that has been told of a change, and all ask."""
    revision = topics.revisions([topics.LOBBY]).get(topics.LOBBY, 0)
    return topics.shared(topics.LOBBY, revision, lambda: openings(now), "openings")


@dataclass(frozen=True)
class Company:
    """The tables that one reader could join."""

    openings: list[Opening]

    @classmethod
    def of(cls, reader: User | None, openings: list[Opening], now: datetime) -> "Company":
        if not (reader and openings):
            return cls(openings)
        if reader.is_bot or not reader.may_play(now):
            return cls([])
        may_sit = queries.may_sit_with(reader, now)
        others = (one for one in openings if reader.pk not in one.sitters)
        return cls([one for one in others if may_sit(one.sitters, one.is_rated)])

    @property
    def head_count(self) -> int:
        """Someone who waits for several games is one person."""
        return len({sitter for one in self.openings for sitter in one.present})

    @property
    def by_game(self) -> list[Opening]:
        """The best table of each game."""
        best: dict[str, Opening] = {}
        for one in self.openings:
            best.setdefault(one.game, one)
        return list(best.values())

    @property
    def by_host(self) -> list[list[Opening]]:
        """Public tables. Where the same people wait at two lengths, one table stands for both."""
        hosts: dict[int, dict[object, Opening]] = defaultdict(dict)
        for one in self.openings:
            if not one.is_listed:
                hosts[one.host_id].setdefault((one.game, one.sitters), one)
        return [list(tables.values()) for tables in hosts.values()]

    def nearest_to(self, table: Table) -> Opening | None:
        """Of those that would start at once: the same game, or else one that is as rated."""
        return min(
            (one for one in self.openings if one.starts_at_once),
            key=lambda one: (one.game != table.game, one.is_rated != table.is_rated),
            default=None,
        )


class AwaitedGame(NamedTuple):
    table: Table
    length_name: str
    filled_seats: int


@dataclass(frozen=True)
class Wait:
    """The public tables at which one player sits, until the first of them starts."""

    tables: list[Table]

    @classmethod
    def of(cls, player: User) -> "Wait | None":
        tables = list(queries.with_bookings(queries.public_tables_of(player)))
        return cls(tables) if tables else None

    @property
    def table(self) -> Table:
        """The one that stands for them all: where others await an answer, or else the fullest."""
        asking = [table for table in self.tables if _agreed_at(table)]
        return _fullest(asking or self.tables)

    @property
    def paths(self) -> list[str]:
        return [table.get_absolute_url() for table in self.tables]

    @property
    def games(self) -> list[AwaitedGame]:
        by_game: dict[str, list[Table]] = defaultdict(list)
        for table in self.tables:
            by_game[table.game].append(table)
        games = []
        for tables in by_game.values():
            best = _fullest(tables)
            length = _("Any length") if len(tables) > 1 else str(best.length_name)
            games.append(AwaitedGame(best, length, best.filled_seats))
        return games

    @property
    def agreed(self) -> list[int]:
        """The ids of those at the table who would start it with computers."""
        return _agreed_at(self.table)

    def seconds_to_offer(self, now: datetime) -> int:
        """Zero once the wait is no longer a short one."""
        due = min(table.created_at for table in self.tables) + SHORT_WAIT
        return max(0, ceil((due - now).total_seconds()))


def _fullest(tables: Iterable[Table]) -> Table:
    return max(tables, key=lambda table: table.filled_seats)


def _agreed_at(table: Table) -> list[int]:
    """Nobody, once there is no company left to play with."""
    bookings = table.bookings.all()
    return [each.user_id for each in bookings if each.accepts_computers and len(bookings) > 1]
