"""Bot accounts: which are online, and which tables want one."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Lower

from accounts.blocks import kept_apart_from
from accounts.models import User, under_a_ban
from games import bot_limits
from games.models import Connection, Seat
from lobby import queries
from lobby.models import Table

MOST_SHOWN = 50


class OnlineBot(NamedTuple):
    user: User
    #: Its live matches with a clock.
    playing: int

    @property
    def is_busy(self) -> bool:
        return self.playing >= bot_limits.AT_ONCE


def online(now: datetime) -> QuerySet[User]:
    """Those whose program has the lobby's socket open, and so would hear a challenge."""
    listening = Connection.objects.filter(match=None).values("user")
    bots = User.objects.filter(pk__in=listening, is_bot=True, is_active=True, hides_presence=False)
    return bots.exclude(under_a_ban(now)).order_by(Lower("username"))


def count_for(reader: User | None, ids: set[int], now: datetime) -> int:
    return len(_challengeable(reader, ids, now))


def open_to(reader: User | None, now: datetime) -> list[OnlineBot]:
    """Those with room for a match first."""
    everyone = list(online(now))
    ids = _challengeable(reader, {bot.pk for bot in everyone}, now)
    bots = [bot for bot in everyone if bot.pk in ids]
    seats = Seat.objects.filter(user__in=bots, match__ended_at=None, match__clocked=True)
    playing = dict(seats.values_list("user").annotate(Count("pk")))
    found = (OnlineBot(bot, playing.get(bot.pk, 0)) for bot in bots)
    return sorted(found, key=lambda one: one.is_busy)[:MOST_SHOWN]


def tables_that_want(bot: User, now: datetime) -> list[str]:
    """The ids of those that it could join, since a program has no page to be asked on.

    They are its challenges, its invites, and any table at which a person waits to play it again.
    """
    challenges = queries.challenges(now).filter(challenged=bot)
    invites = queries.invites(now).filter(friend=bot, table__is_listed=False)
    kept_seats = bot.bookings.filter(table__match__isnull=False, present_until__lt=now)
    tables = Table.objects.filter(
        Q(pk__in=challenges.values("pk"))
        | Q(pk__in=invites.values("table"))
        | Q(pk__in=kept_seats.values("table"))
    )
    return [
        table.pk
        for table in queries.with_bookings(tables.order_by("created_at"))
        if _is_wanted(bot, table, now)
        and not bot_limits.obstacle({bot, *table.people}, table.clocked, now)
    ]


def _challengeable(reader: User | None, ids: set[int], now: datetime) -> set[int]:
    if not (reader and ids):
        return ids
    return ids - kept_apart_from(reader) - {reader.pk} if reader.may_play(now) else set()


def _is_wanted(bot: User, table: Table, now: datetime) -> bool:
    if bot.pk not in table.sitters:
        return table.free_seats > 0
    here = [each.user for each in table.bookings.all() if each.is_here(now)]
    return bot not in here and any(not user.is_bot for user in here)
