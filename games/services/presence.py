"""Who is at the table. A seat is present while its player has a socket on a living process."""

import logging
from contextlib import suppress
from datetime import datetime

from django.db import InterfaceError, OperationalError

from games import store, timing
from games.models import Connection, Match, Process, Seat
from games.services import stand_ins, uptime
from games.services.changes import change, commit, locked, update_seat
from games.store.memory import memory_of

logger = logging.getLogger(__name__)


def arrive(connection: Connection, now: datetime) -> int | None:
    """Give the player's seat in the connection's match. With no seat, it loses its match."""
    connection.opened_at = now
    seat = None
    if connection.match_id:
        with suppress(Match.DoesNotExist):
            seat = change(connection.match_id, now, lambda match: _sit(match, connection, now))
    if seat is None:
        connection.match_id = None
        connection.save()
    return seat


def depart(connection: Connection, now: datetime) -> None:
    if connection.match_id is None:
        Connection.objects.filter(pk=connection.pk).delete()
        return
    with suppress(Match.DoesNotExist):
        if change(connection.match_id, now, lambda match: _leave(match, connection, now)):
            with memory_of(connection.match_id) as memory:
                memory.forget()


def _sit(match: Match, connection: Connection, now: datetime) -> int | None:
    seat = match.seat_of(connection.user_id)
    if seat is None:
        return None
    if connection.pk not in match.connected:
        match.connected[connection.pk] = connection.user_id
        store.stage_insert(match, connection)
    if away_since := seat.absent_since:
        # A link to a seat is for someone who has lost it, which its owner plainly has not.
        update_seat(seat, absent_since=None, claim="")
        stand_ins.return_lent_seat(match, seat, now)
        if match.interrupted and not seat.is_computer:
            uptime.resume(match, now)
        elif match.is_practice:
            _unpause(match, away_since, now)
    # Even for a second tab: the new revision is what tells other processes of the connection.
    commit(match, now)
    return seat.index


def _leave(match: Match, connection: Connection, now: datetime) -> bool:
    """Whether that leaves the table empty."""
    is_owed_time = match.is_live and _was_cut_off(connection, now)
    match.connected.pop(connection.pk, None)
    store.stage_delete(match, connection)
    _note_absences(match, now)
    if is_owed_time:
        uptime.resume(match, now)
    commit(match, now)
    return not match.connected


def _was_cut_off(connection: Connection, now: datetime) -> bool:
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
            user__connections__process=process, engaged=True, match__version=0
        ).values_list("match_id", flat=True)
        for match_id in {*seated, *called}:
            try:
                _lose_process(match_id, process, now)
            except (InterfaceError, OperationalError):
                raise
            except Exception:
                logger.exception("match=%s could not be resumed", match_id)
        process.delete()


def _lose_process(match_id: str, process: Process, now: datetime) -> None:
    with locked(match_id) as match:
        process.connections.filter(match=match).delete()
        _note_absences(match, now)
        if match.is_live:
            logger.info("match=%s resumed after losing a web process", match.id)
            uptime.resume(match, now)
        commit(match, now)


def _note_absences(match: Match, now: datetime) -> None:
    connected = set(match.connected.values())
    gone = [
        seat
        for seat in match.seat_list
        if seat.user_id and seat.user_id not in connected and seat.absent_since is None
    ]
    for seat in gone:
        update_seat(seat, absent_since=now)
        if seat.rematch_wish == Seat.Wish.WANTS and not match.rematch_id:
            update_seat(seat, rematch_wish="")


def _unpause(match: Match, away_since: datetime, now: datetime) -> None:
    """A lone player's clock goes on from where they left it."""
    on_turn = match.seat_on_turn
    if match.deadline and on_turn and not on_turn.is_computer:
        match.deadline += now - away_since
        match.wait_began_at = now
        timing.keep_deadline(match, now)
    else:
        timing.start_wait(match, now)
