"""Who is at the table. A seat is present while its player has a socket on a living process."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from datetime import datetime

from django.db import InterfaceError, OperationalError
from django.db.models import Q

from games import timing
from games.frames import topics
from games.models import Connection, Match, Process, Seat
from games.services import cutoffs, stand_ins, uptime
from games.services.changes import changing, forget, optimistic

logger = logging.getLogger(__name__)


def arrive(connection: Connection, now: datetime) -> int | None:
    """Give the revision that seats the player. With no seat, the connection loses its match."""
    connection.opened_at = now
    revision = None
    if connection.match_id:
        with suppress(Match.DoesNotExist):
            revision = _sit(connection.match_id, connection, now)
    if revision is None:
        connection.match_id = None
        connection.save()
        _tell_if_bot(connection)
    return revision


def depart(connection: Connection, now: datetime, dropped: bool = False) -> None:
    """A socket has `dropped` if it ended without its client's own closing frame."""
    if dropped:
        cutoffs.note_drop(connection, now)
    if connection.match_id is None:
        Connection.objects.filter(pk=connection.pk).delete()
        _tell_if_bot(connection)
        return
    with suppress(Match.DoesNotExist):
        if _leave(connection.match_id, connection, now, dropped):
            forget(connection.match_id)


def _tell_if_bot(connection: Connection) -> None:
    if connection.is_bots:
        topics.bots_changed()


@optimistic
def _sit(match_id: str, connection: Connection, now: datetime) -> int | None:
    with changing(match_id, now) as match:
        seat = match.seat_of(connection.user_id)
        if seat is None:
            return None
        if connection.pk not in match.connected:
            match.connected[connection.pk] = connection.user_id
            # A copy, since this is run again if the database fails at its commit.
            match.to_save.append(copy(connection))
        if away_since := seat.absent_since:
            seat.absent_since = None
            stand_ins.return_lent_seat(match, seat, now)
            if match.interrupted and not seat.is_computer:
                uptime.resume(match, now)
            elif match.is_practice:
                _unpause(match, away_since, now)
        return match.revision + 1


@optimistic
def _leave(match_id: str, connection: Connection, now: datetime, dropped: bool) -> bool:
    """Whether that leaves the table empty."""
    with changing(match_id, now) as match:
        is_owed_time = match.is_live and _follows_an_outage(connection, now)
        was_hidden = connection.was_hidden and match.waits_for_players
        _disconnect(match, [connection], now - timing.AWAY if was_hidden else now)
        if is_owed_time or (dropped and cutoffs.everyone_cut_off_at(match, now)):
            uptime.resume(match, now)
        return not match.connected


def _follows_an_outage(connection: Connection, now: datetime) -> bool:
    """A socket found closed just after its process was down is the outage's doing."""
    recently = max(connection.opened_at, now - uptime.AFTERMATH)
    return Connection.objects.filter(pk=connection.pk, process__up_since__gt=recently).exists()


def bury_dead_processes(now: datetime) -> None:
    """Drop the sockets of web processes that died without a word, and give their players time."""
    # After an outage of the database every process looks dead, until it has had time to pulse.
    if not Process.objects.filter(pk=uptime.SWEEP_ID, up_since__lte=now - uptime.GAP).exists():
        return
    for process in Process.objects.filter(role=Process.Role.WEB, alive_at__lt=now - uptime.DEAD):
        seated = process.connections.exclude(match=None).values_list("match_id", flat=True)
        # A player still in the lobby has lost the socket that would have called them to the table.
        called = Seat.objects.filter(
            Q(engaged=True) | Q(user__is_bot=True, match__clocked=True),
            user__connections__process=process,
            match__version=0,
        ).values_list("match_id", flat=True)
        for match_id in {*seated, *called}:
            try:
                _lose_process(match_id, process, now)
            except (InterfaceError, OperationalError):
                raise
            except Exception:
                logger.exception("match=%s could not be resumed", match_id)
        if process.connections.filter(user__is_bot=True).exists():
            topics.bots_changed()
        process.delete()


def _lose_process(match_id: str, process: Process, now: datetime) -> None:
    with changing(match_id, now) as match:
        _disconnect(match, process.connections.filter(match=match), now)
        if match.is_live:
            logger.info("match=%s resumed after losing a web process", match.id)
            uptime.resume(match, now)


def _disconnect(match: Match, connections: Iterable[Connection], left_at: datetime) -> None:
    for connection in connections:
        match.connected.pop(connection.pk, None)
        match.to_delete.append(connection)
    connected = set(match.connected.values())
    gone = [
        seat
        for seat in match.seat_list
        if seat.user_id and seat.user_id not in connected and seat.absent_since is None
    ]
    for seat in gone:
        seat.absent_since = left_at
        if seat.rematch_wish == Seat.Wish.WANTS and not match.rematch_id:
            seat.rematch_wish = ""


def _unpause(match: Match, away_since: datetime, now: datetime) -> None:
    """A lone player's clock goes on from where they left it."""
    on_turn = match.seat_on_turn
    if match.deadline and on_turn and not on_turn.is_computer:
        match.deadline += now - max(away_since, match.wait_began_at)
        match.wait_began_at = now
        timing.keep_deadline(match, now)
    else:
        timing.start_wait(match, now)
