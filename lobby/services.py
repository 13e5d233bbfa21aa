"""Every write to a table.

They all hold one lock. Pairing is quick and rare beside moves, and one at a time it can't make two
matches of one table, nor two lonely tables of two people who pressed together.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from math import ceil

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.blocks import kept_apart_from
from accounts.models import User
from accounts.standing import require_good_standing
from games.engine import Rules
from games.forfeits import BAR_NOTICE, barred_opponents
from games.frames import pushes
from games.models import Kind, Match, Seat
from games.queries import live_match_of, lobby_barred_until
from games.services.starting import DEFAULT_LEVEL, AlreadyPlayingError, start_match
from games.services.uptime import site_up_since
from lobby import queries
from lobby.models import Place, Table
from ratings.settlement import current_ratings

#: How long someone counts as on the site after a request, and after their last socket closes.
AFTER_A_REQUEST = timedelta(seconds=30)
AFTER_A_SOCKET = timedelta(seconds=6)
PRIVATE_TABLE_LIFE = timedelta(days=1)

#: One round of tending unseats no more than this, so that it never holds the lock for long.
UNSEATED_AT_ONCE = 100

_LOCK_ID = 28_2828


class LobbyError(Exception):
    """Its text is for the player."""


def find_match(player: User, game: str, length: str, now: datetime) -> Table | Match:
    """Sit at the waiting table nearest the player's rating, or open one."""
    with _lobby_lock():
        if match := live_match_of(player):
            return match
        _require_lobby_access(player, now)
        _drop(Q(user__seats__engaged=True))
        wanted = queries.public_tables().filter(game=game, length=length)
        if own := wanted.filter(places__user=player).first():
            return own
        elo = current_ratings(game, [player.pk])[player.pk].elo
        nearest = min(
            queries.listings(wanted, player, now),
            key=lambda listing: (listing.table.free_seats, abs(listing.rating.elo - elo)),
            default=None,
        )
        if nearest:
            return _sit(nearest.table, player, now)
        return _sit(Table.objects.create(game=game, length=length, created_at=now), player, now)


def open_private_table(
    player: User, rules: Rules, length: str, clocked: bool, now: datetime
) -> Table | Match:
    with _lobby_lock():
        if match := live_match_of(player):
            return match
        require_good_standing(player, now)
        wanted: dict[str, object] = {
            "game": rules.key,
            "options": dict(rules.options),
            "length": length,
        }
        wanted |= {"clocked": clocked, "is_private": True}
        if own := Table.objects.filter(places__user=player, **wanted).first():
            return own
        return _sit(Table.objects.create(created_at=now, **wanted), player, now)


def join_table(player: User, table_id: str, now: datetime) -> Table | Match:
    with _lobby_lock():
        if match := live_match_of(player):
            return match
        _drop(Q(user__seats__engaged=True))
        table = Table.objects.get(pk=table_id)
        sitters = set(table.places.values_list("user", flat=True))
        if player.pk in sitters:
            return table
        if table.is_private:
            require_good_standing(player, now)
        else:
            _require_lobby_access(player, now)
        if table.status == Table.Status.CANCELLED:
            raise LobbyError(_("That table was cancelled."))
        if not table.is_open or not table.free_seats:
            raise LobbyError(_("That table is full: somebody else got there first."))
        if sitters & kept_apart_from(player):
            raise LobbyError(_("You can't join that table."))
        if table.is_rated and sitters & barred_opponents(player, now):
            raise LobbyError(BAR_NOTICE)
        return _sit(table, player, now)


def start_with_computers(host: User, table_id: str, level: str, now: datetime) -> Table | Match:
    """Fill the empty seats, in a game that has stand-ins."""
    with _lobby_lock():
        _drop(Q(user__seats__engaged=True))
        table = Table.objects.get(pk=table_id)
        if not table.is_open:
            return table
        first = table.places.first()
        if first is None or first.user_id != host.pk:
            raise LobbyError(_("Only the host can start the match."))
        if not table.may_start_early:
            raise LobbyError(_("This table starts when it is full."))
        # Waiting for someone who has wandered off would only end in a no-show.
        _drop(Q(table=table, present_until__lt=now) & ~Q(user=host))
        return _start(table, now, level)


def leave_table(player: User, table_id: str | None = None) -> None:
    """Get up from that table, or from any."""
    with _lobby_lock():
        _drop(Q(user=player, table=table_id) if table_id else Q(user=player))


def follow_block(blocker: User, **signal: object) -> None:
    """If two who are now kept apart are waiting at one table, one of them gets up."""
    with _lobby_lock():
        if table := queries.table_of(blocker):
            _part(table, blocker)
        pushes.refresh_lobby()


def note_visit(player: User, now: datetime) -> None:
    """A request shows that the player is on the site, with or without a socket."""
    Place.objects.filter(user=player).update(present_until=now + AFTER_A_REQUEST)


def tend_tables(now: datetime) -> None:
    """Unseat whoever has left the site, and start private tables whose players are all back."""
    if not Place.objects.exists():
        return
    connected = Place.objects.filter(user__connections__isnull=False)
    connected.update(present_until=now + AFTER_A_SOCKET)
    gone = Q(user__in=Seat.objects.filter(engaged=True).values("user"))
    gone |= Q(table__is_private=True, table__created_at__lt=now - PRIVATE_TABLE_LIFE)
    # Nobody is taken to have left until they have had time to come back from an outage.
    if site_up_since(now) < now - AFTER_A_SOCKET:
        gone |= Q(table__is_private=False, present_until__lt=now)
    # Looked for without the lock, since there is seldom anything to do.
    leaving = list(Place.objects.filter(gone).values_list("pk", flat=True)[:UNSEATED_AT_ONCE])
    gathered = queries.gathered_private_tables(now)
    starting = [table.pk for table in gathered if _can_start(table, now)]
    if not leaving and not starting:
        return
    with _lobby_lock():
        _drop(gone & Q(pk__in=leaving))
        for table in gathered.filter(pk__in=starting):
            if _can_start(table, now):
                _start(table, now)


def adopt_place(guest: User, account: User) -> None:
    """A guest who signs in while waiting keeps their place, if the account could have taken it."""
    with _lobby_lock():
        table = queries.table_of(guest)
        if table is None:
            return
        if queries.table_of(account) or not account.may_play(timezone.now()):
            _drop(Q(user=guest))
            return
        guest.places.update(user=account)
        _part(table, account)
        pushes.refresh_lobby()


def purge_tables(cutoff: datetime) -> None:
    Table.objects.filter(created_at__lt=cutoff).delete()


@contextmanager
def _lobby_lock() -> Iterator[None]:
    # On SQLite a transaction already shuts out every other writer.
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK_ID])
        yield


def _require_lobby_access(player: User, now: datetime) -> None:
    require_good_standing(player, now)
    if player.is_guest:
        raise LobbyError(_("Sign in to play at a public table."))
    if until := lobby_barred_until(player, now):
        seconds = ceil((until - now).total_seconds())
        message = ngettext(
            "You missed the start of two matches. You can find another in %(seconds)d second.",
            "You missed the start of two matches. You can find another in %(seconds)d seconds.",
            seconds,
        )
        raise LobbyError(message % {"seconds": seconds})


def _part(table: Table, player: User) -> None:
    """Blocking is no way to throw someone off a table, unless it is your own private one."""
    places, shunned = list(table.places.all()), kept_apart_from(player)
    if any(place.user_id in shunned for place in places):
        hosts_it = table.is_private and places[0].user_id == player.pk
        _drop(Q(table=table, user__in=shunned if hosts_it else [player.pk]))


def _sit(table: Table, player: User, now: datetime) -> Table | Match:
    _drop(Q(user=player))
    Place.objects.create(table=table, user=player, present_until=now + AFTER_A_REQUEST)
    pushes.refresh_lobby()
    table = queries.with_places(Table.objects.all()).get(pk=table.pk)
    return _start(table, now) if _can_start(table, now) else table


def _can_start(table: Table, now: datetime) -> bool:
    """A private table waits for a host who has gone off to send the link."""
    everyone_is_here = all(place.present_until >= now for place in table.places.all())
    return not table.free_seats and (everyone_is_here or not table.is_private)


def _start(table: Table, now: datetime, level: str = DEFAULT_LEVEL) -> Table | Match:
    people = [place.user for place in table.places.select_related("user")]
    kind = Kind.PRIVATE if table.is_private else Kind.PUBLIC
    clocked = table.clocked
    if len(people) == 1:
        kind, clocked = Kind.PRACTICE, table.rules.practice_clock
    try:
        match = start_match(
            table.rules, table.length, kind, people, now, clocked=clocked, level=level
        )
    except AlreadyPlayingError:
        # A rematch, which takes no lobby lock, got one of them first.
        _drop(Q(user__seats__engaged=True))
        return table
    table.status, table.match = Table.Status.STARTED, match
    table.save(update_fields=["status", "match"])
    table.places.all().delete()
    pushes.call_players(match)
    pushes.refresh_lobby()
    return match


def _drop(which: Q) -> None:
    """Unseat people. A table is cancelled when it empties, or a private one's host goes."""
    for place in Place.objects.filter(which).select_related("table").distinct():
        table = place.table
        if table.is_private and table.places.first() == place:
            table.places.all().delete()
        else:
            place.delete()
        if not table.places.exists():
            table.status = Table.Status.CANCELLED
            table.save(update_fields=["status"])
        pushes.refresh_lobby()
