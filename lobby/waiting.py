"""Who is waiting at public tables, as one reader should see it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games.frames import topics
from games.models import Seat
from lobby import queries
from lobby.models import Booking, Table

#: After this a table is unlikely to fill at once, so its people are offered something else.
SHORT_WAIT = timedelta(seconds=20)


class Opening(NamedTuple):
    """A table with a seat to take. It is in one language, and holds no model, to be cached."""

    table_id: str
    game: str
    game_name: str
    length_name: str
    is_rated: bool
    #: Only those who are on the site, the host first.
    sitters: tuple[int, ...]
    free_seats: int
    host_name: str
    host_badge: str
    elo: int
    is_provisional: bool


def openings(now: datetime) -> list[Opening]:
    """Those nearest to starting first, and then the oldest."""
    here = Booking.objects.filter(table__is_private=False, present_until__gte=now).exclude(
        user__in=Seat.objects.filter(engaged=True).values("user")
    )
    people: dict[Table, list[User]] = defaultdict(list)
    for booking in here.select_related("table", "user"):
        people[booking.table].append(booking.user)
    rating_of = queries.ratings_of([host.pk for host, *_others in people.values()])

    def opening(table: Table) -> Opening:
        host = people[table][0]
        rating = rating_of(host.pk, table.game)
        return Opening(
            table.pk,
            table.game,
            str(table.entry.name),
            str(table.length_name),
            table.is_rated,
            sitters=tuple(person.pk for person in people[table]),
            free_seats=table.rules.seats - len(people[table]),
            host_name=host.display_name,
            host_badge=str(host.badge),
            elo=rating.elo,
            is_provisional=rating.is_provisional,
        )

    return sorted(map(opening, people), key=lambda one: one.free_seats)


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
        if not reader.may_play(now):
            return cls([])
        may_sit = queries.may_sit_with(reader, now)
        others = (one for one in openings if reader.pk not in one.sitters)
        return cls([one for one in others if may_sit(one.sitters, one.is_rated)])

    @property
    def head_count(self) -> int:
        """Someone who waits for several games is one person."""
        return len({sitter for one in self.openings for sitter in one.sitters})

    @property
    def by_game(self) -> list[Opening]:
        """The best table of each game."""
        best: dict[str, Opening] = {}
        for one in self.openings:
            best.setdefault(one.game, one)
        return list(best.values())

    @property
    def by_host(self) -> list[list[Opening]]:
        """Where the same people wait for a game at two lengths, one table stands for both."""
        hosts: dict[int, dict[object, Opening]] = defaultdict(dict)
        for one in self.openings:
            hosts[one.sitters[0]].setdefault((one.game, one.sitters), one)
        return [list(tables.values()) for tables in hosts.values()]

    def nearest_to(self, table: Table) -> Opening | None:
        """Of those that would start at once: the same game, or else one that is as rated."""
        return min(
            (one for one in self.openings if one.free_seats == 1),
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
