"""The lock, and the steps that every write to a table is made of."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games import bot_limits, store
from games.frames import pushes, topics
from games.models import Kind, Match, Seat
from games.services.rematches import lead_on, note_who_waits
from games.services.starting import DEFAULT_LEVEL, AlreadyPlayingError, Sitter, start_match
from lobby import queries
from lobby.models import Booking, Table

#: How long someone counts as on the site after a request.
AFTER_A_REQUEST = timedelta(seconds=30)
AT_PUBLIC_TABLE = Q(table__is_private=False)
#: A match against people takes a player off every public table. A private one keeps their booking.
GONE_TO_PLAY = AT_PUBLIC_TABLE & Q(user__in=Seat.objects.filter(engaged=True).values("user"))

_LOCK_ID = 28_2828


class LobbyError(Exception):
    """Its text is for the player."""


@contextmanager
def lobby_lock() -> Iterator[None]:
    # On SQLite a transaction already shuts out every other writer.
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK_ID])
        yield


def load(table_id: str) -> Table:
    return queries.with_bookings(Table.objects.all()).get(pk=table_id)


def sit(table: Table, player: User, seat: int, now: datetime) -> None:
    Booking.objects.create(table=table, user=player, seat=seat, present_until=now + AFTER_A_REQUEST)


def settle(table: Table, now: datetime) -> Table | Match:
    """Store a change to a table, show it to everyone, and start the match if that is due."""
    table.used_at = now
    table.save()
    table = load(table.pk)
    announce(table, now, *table.removed[-1:])
    return start(table, now) if starts_by_itself(table, now) else table


def announce(table: Table, now: datetime, *leavers: int) -> None:
    """Tell everyone whom a change to this table concerns."""
    bookings = list(Booking.objects.filter(table=table))
    players = [*(booking.user_id for booking in bookings), table.challenged_id, *leavers]
    if table.is_private:
        players += table.invites.values_list("friend", flat=True)
    lobby = [topics.LOBBY] if table.is_listed or not table.is_private else []
    topics.changed(topics.of_table(table.pk), *lobby, players=players)
    if table.match_id and table.is_private:
        note_who_waits(table.match_id, [p.user_id for p in bookings if p.is_here(now)], now)


def starts_by_itself(table: Table, now: datetime) -> bool:
    """With a clock, a private table waits until all are on the site. With none, for nobody."""
    bookings, host = table.bookings.all(), table.host_at(now)
    if not table.is_private:
        all_agree = len(bookings) > 1 and all(each.accepts_computers for each in bookings)
        return all_agree or not table.free_seats
    if table.free_seats:
        return False
    if len(bookings) < 2 or host is None:
        return False
    if bot_limits.obstacle(table.people, table.clocked, now):
        return False
    if table.clocked:
        is_gathered = all(booking.is_here(now) for booking in bookings)
        return is_gathered and not table.waits_for_host and not busy_at(table)
    # A host who is there may still be arranging the seats.
    is_held = table.waits_for_host and host.is_here(now)
    return not is_held and all(booking.is_taken_up for booking in bookings)


def require_room_for_bots(players: Collection[User], clocked: bool, now: datetime) -> None:
    if notice := bot_limits.obstacle(players, clocked, now):
        raise LobbyError(notice)


def busy_at(table: Table) -> list[User]:
    """Those who are waiting here, but are held by another match."""
    return list(User.objects.filter(bookings__table=table, seats__engaged=True))


def start(table: Table, now: datetime, level: str = DEFAULT_LEVEL) -> Table | Match:
    """With computers of that level in any empty seats."""
    people = {booking.seat: booking.user for booking in table.bookings.all()}
    seats = range(table.rules.seats)
    lineup: list[Sitter] = [people.get(n) or table.computers.get(str(n), level) for n in seats]
    if table.is_rated_challenge and queries.why_not_rated(people[0], people[1], now):
        # They have played each other since it was accepted.
        drop(Q(table=table))
        return load(table.pk)
    is_private = table.is_private and not table.is_rated_challenge
    kind, clocked = Kind.PRIVATE if is_private else Kind.PUBLIC, table.clocked
    if len(people) == 1:
        kind, clocked = Kind.PRACTICE, table.clocked and table.rules.practice_clock
        # A lone player takes the first seat.
        lineup = lineup[min(people) :] + lineup[: min(people)]
    host = table.host_at(now)
    try:
        match = start_match(
            table.rules,
            table.length,
            kind,
            lineup,
            now,
            keep_order=table.has_chosen_seats,
            clocked=clocked,
            turn_seconds=table.turn_seconds,
            host_id=host.user_id if host and is_private else None,
            venue=table.id,
            from_challenge=table.is_rated_challenge,
            after=store.load(table.match_id) if table.match_id else None,
        )
    except AlreadyPlayingError:
        # A rematch, which takes no lobby lock, got one of them first.
        drop(GONE_TO_PLAY)
        return table
    if table.match_id and not match.is_practice:
        lead_on(table.match_id, match, now)
    table.is_private = is_private
    close_for(table, match, now)
    if match.engages or not table.is_private:
        drop(AT_PUBLIC_TABLE & Q(user__in=people.values()))
    pushes.call_players(match)
    return match


def close_for(table: Table, match: Match, now: datetime) -> None:
    if table.match_id:
        note_who_waits(table.match_id, [], now)
    table.status, table.match, table.used_at = Table.Status.STARTED, match, now
    table.save(update_fields=["status", "match", "used_at", "is_private"])
    leavers = list(table.bookings.values_list("user", flat=True))
    table.bookings.all().delete()
    announce(table, now, *leavers)


def unlist_others(host: User, table: Table, now: datetime) -> None:
    """Nobody can fill the lobby, since each host lists one table at a time."""
    others = queries.tables_of(host).filter(is_listed=True).exclude(pk=table.pk)
    for other in queries.with_bookings(others):
        if (booking := other.host_at(now)) and booking.user_id == host.pk:
            other.is_listed = False
            other.save(update_fields=["is_listed"])
            announce(other, now)


def end_challenge(table: Table, now: datetime) -> None:
    """It was declined or has lapsed, which its maker is told on whatever page they next see."""
    challengers = list(table.bookings.values_list("user", flat=True))
    table.bookings.all().delete()
    # With two, it was answered, but they were never on the site together.
    table.to_tell_id, table.used_at = challengers[0] if len(challengers) == 1 else None, now
    table.save(update_fields=["status", "to_tell", "used_at"])
    announce(table, now, *challengers)


def drop(which: Q) -> None:
    """Unseat people. A table closes when it empties, or when a new private one's host goes."""
    for booking in Booking.objects.filter(which).select_related("table").distinct():
        table = booking.table
        leavers = list(table.bookings.values_list("user", flat=True))
        if table.is_private and not table.match_id and table.bookings.first() == booking:
            table.bookings.all().delete()
        else:
            booking.delete()
        if not table.bookings.exists():
            # A group that has played can gather again.
            table.status = Table.Status.STARTED if table.match_id else Table.Status.CANCELLED
            table.save(update_fields=["status"])
        announce(table, timezone.now(), *leavers)
