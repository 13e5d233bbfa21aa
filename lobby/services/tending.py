"""Keeping tables in step with time, and with what happens elsewhere on the site."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.blocks import kept_apart_from
from accounts.models import User
from games.frames import pushes
from games.models import Match
from games.services.uptime import site_up_since
from lobby import queries
from lobby.models import Place, Table
from lobby.services import core

#: How long someone counts as on the site after their last socket closes.
AFTER_A_SOCKET = timedelta(seconds=6)
#: One round of tending unseats no more than this, so that it never holds the lock for long.
UNSEATED_AT_ONCE = 100


def note_visit(player: User, table_id: str, now: datetime) -> None:
    """A request shows that the player is at that table, and on the site even with no socket."""
    places = Place.objects.filter(Q(table=table_id) | Q(table__match=None), user=player)
    places.update(present_until=now + core.AFTER_A_REQUEST)


def tend_tables(now: datetime) -> None:
    """Unseat whoever has left a public table, and start private ones whose players are all back."""
    if not Place.objects.exists():
        return
    connected = Place.objects.filter(user__connections__isnull=False, table__match=None)
    connected.update(present_until=now + AFTER_A_SOCKET)
    lapsed = Q(table__challenged__isnull=False, table__created_at__lt=now - queries.CHALLENGE_LIFE)
    gone = core.GONE_TO_PLAY | lapsed
    # Nobody is taken to have left until they have had time to come back from an outage.
    if site_up_since(now) < now - AFTER_A_SOCKET:
        gone |= Q(is_listed=True, present_until__lt=now)
    # Looked for without the lock, since there is seldom anything to do.
    leaving = list(Place.objects.filter(gone).values_list("pk", flat=True)[:UNSEATED_AT_ONCE])
    gathered = queries.gathered_private_tables(now)
    starting = [table.pk for table in gathered if core.starts_by_itself(table, now)]
    if not leaving and not starting:
        return
    with core.lobby_lock():
        core.drop(gone & Q(pk__in=leaving))
        for table in gathered.filter(pk__in=starting):
            if core.starts_by_itself(table, now):
                core.start(table, now)


def adopt_place(guest: User, account: User) -> None:
    """A guest who signs in while waiting keeps each place that the account could have taken."""
    with core.lobby_lock():
        for table in queries.tables_of(guest):
            if table.places.filter(user=account).exists() or not account.may_play(timezone.now()):
                core.drop(Q(user=guest, table=table))
            else:
                table.places.filter(user=guest).update(user=account)
                _part(table, account)
            pushes.refresh_lobby()


def follow_block(blocker: User, **signal: object) -> None:
    """If two who are now kept apart are waiting at one table, one of them gets up."""
    with core.lobby_lock():
        for table in queries.tables_of(blocker):
            _part(table, blocker)
        shunned = kept_apart_from(blocker)
        asked = Q(table__challenged=blocker, user__in=shunned)
        core.drop(asked | Q(table__challenged__in=shunned, user=blocker))
        pushes.refresh_lobby()


def follow_rematch(match: Match, **signal: object) -> None:
    """A table's link leads to its group's latest match."""
    with core.lobby_lock():
        if match.rematch and (table := Table.objects.filter(match=match).first()):
            core.close_for(table, match.rematch, match.rematch.created_at)


def purge_tables(cutoff: datetime) -> None:
    """A table is in use for as long as its match is."""
    unplayed = Q(match=None) | Q(match__ended_at__lt=cutoff)
    abandoned = Q(match__ended_at=None, match__changed_at__lt=cutoff)
    Table.objects.filter(unplayed | abandoned, used_at__lt=cutoff).delete()


def _part(table: Table, player: User) -> None:
    """Blocking is no way to throw someone off a table, unless it is your own private one."""
    places, shunned = list(table.places.all()), kept_apart_from(player)
    if any(place.user_id in shunned for place in places):
        hosts_it = table.is_private and places[0].user_id == player.pk
        core.drop(Q(table=table, user__in=shunned if hosts_it else [player.pk]))
