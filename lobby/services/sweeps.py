"""Keeping tables in step with time: who is still there, and what has lapsed."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from accounts.models import User
from games.frames import topics
from games.models import Seat
from games.services.uptime import site_up_since, was_slow_since
from lobby import queries
from lobby.models import Booking, Table
from lobby.services import alerts, seating

#: How long someone counts as on the site after their last socket closes.
AFTER_A_SOCKET = timedelta(seconds=6)
#: Longer than the time between two sweeps, so that one of them notices.
JUST_LEFT = timedelta(seconds=4)
#: A table that everyone has left for this long is no longer listed, even when they come back.
LISTED_UNATTENDED = timedelta(minutes=10)
#: One sweep unseats no more than this, so that it never holds the lock for long.
UNSEATED_AT_ONCE = 100


def note_visit(player: User, table_id: str, now: datetime) -> None:
    """A request shows that the player is at that table, and on the site even with no socket."""
    bookings = Booking.objects.filter(Q(table=table_id) | Q(table__match=None), user=player)
    _note_presence(bookings, now, seating.AFTER_A_REQUEST)
    if Table.objects.filter(pk=table_id, to_tell=player).update(to_tell=None):
        topics.changed(players=[player.pk])


def sweep_tables(now: datetime) -> None:
    """Unseat whoever has left a public table, and start those whose players are all ready."""
    if not Booking.objects.exists():
        return
    connected = Booking.objects.filter(user__connections__isnull=False, table__match=None)
    # Strangers must not be drawn to a table whose host is playing elsewhere.
    elsewhere = Q(table__is_listed=True, user__in=Seat.objects.filter(engaged=True).values("user"))
    _note_presence(connected.exclude(elsewhere), now, AFTER_A_SOCKET)
    _announce_tables(Booking.objects.filter(present_until__range=(now - JUST_LEFT, now)), now)
    _let_challenges_lapse(now)
    _unlist_unattended(now)
    alerts.send_alerts(now)
    gone = seating.GONE_TO_PLAY
    # Nobody is taken to have left until they have had time to come back from an outage, or to get
    # a page that was slow to come.
    if site_up_since(now) < now - AFTER_A_SOCKET and not was_slow_since(now - AFTER_A_SOCKET):
        gone |= seating.AT_PUBLIC_TABLE & Q(present_until__lt=now)
    # Looked for without the lock, since there is seldom anything to do.
    leaving = list(Booking.objects.filter(gone).values_list("pk", flat=True)[:UNSEATED_AT_ONCE])
    gathered = queries.gathered_tables(now)
    starting = [table.pk for table in gathered if seating.starts_by_itself(table, now)]
    if not leaving and not starting:
        return
    with seating.lobby_lock():
        seating.drop(gone & Q(pk__in=leaving))
        for table in gathered.filter(pk__in=starting):
            if seating.starts_by_itself(table, now):
                seating.start(table, now)


def _note_presence(bookings: QuerySet[Booking], now: datetime, lasting: timedelta) -> None:
    back = list(bookings.filter(present_until__lt=now).values_list("pk", flat=True))
    bookings.update(present_until=now + lasting)
    _announce_tables(Booking.objects.filter(pk__in=back), now)


def _announce_tables(bookings: QuerySet[Booking], now: datetime) -> None:
    for table in Table.objects.filter(pk__in=bookings.values("table")):
        seating.announce(table, now)


def _let_challenges_lapse(now: datetime) -> None:
    old = Q(challenged__isnull=False) & ~queries.still_standing(now)
    lapsed = Table.objects.filter(old, status=Table.Status.OPEN)
    if lapsed.exists():
        with seating.lobby_lock():
            for table in lapsed[:UNSEATED_AT_ONCE]:
                table.status = Table.Status.CANCELLED
                seating.end_challenge(table, now)


def _unlist_unattended(now: datetime) -> None:
    listed = Table.objects.filter(is_listed=True, status=Table.Status.OPEN)
    unattended = listed.exclude(bookings__present_until__gt=now - LISTED_UNATTENDED)
    if unattended.exists():
        with seating.lobby_lock():
            unattended.update(is_listed=False)


def delete_unused_tables(cutoff: datetime) -> None:
    """A table is in use for as long as its match is."""
    unplayed = Q(match=None) | Q(match__ended_at__lt=cutoff)
    abandoned = Q(match__ended_at=None, match__changed_at__lt=cutoff)
    Table.objects.filter(unplayed | abandoned, used_at__lt=cutoff).delete()
