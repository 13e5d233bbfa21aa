"""A web process's pulse, and its regular check of its sockets.

The pulse is one row, however many sockets there are: it renews the presence of all their players.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any, Protocol

from django.db import Error as DatabaseError
from django.utils import timezone

from games.models import Connection, Process
from games.realtime.page_times import page_times
from games.realtime.switchboard import switchboard
from games.realtime.threads import database_failed, in_thread
from games.services import computers, cutoffs, presence, uptime

logger = logging.getLogger(__name__)

#: The clock holds a player to a deadline only once their process has pulsed near it.
BUSY_PULSE_SECONDS = 0.25
IDLE_PULSE_SECONDS = 1.0
CHECK_SECONDS = 2.0

#: Asks the client to reconnect. ASGI lets an application close only with codes from 3000.
RESTARTING = 4503
#: In a socket's scope: pings the client, or says since when it has owed an answer.
PING_EXTENSION = "dominoes.ping"


class Socket(Protocol):
    @property
    def is_urgent(self) -> bool:
        """Whether it holds a seat at a match."""

    @classmethod
    async def check_all(cls, sockets: Sequence[Any]) -> None: ...

    async def close(self, code: int) -> None: ...

    def sound_out(self, now: datetime) -> tuple[str, datetime] | None: ...


class Pulse:
    def __init__(self) -> None:
        self.process_id = switchboard.id
        self.sockets: set[Socket] = set()
        self._put_off: list[Callable[[], Awaitable[None]]] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._has_pulsed = asyncio.Event()
        self._is_stopping = False
        self._pulsed_at = 0.0
        self._silences: dict[str, datetime] = {}
        self.database_is_away = False

    def start(self) -> None:
        """Call on the server's loop. Later calls do nothing."""
        if not self._tasks:
            switchboard.attach()
            jobs = (self._take, self._check_sockets)
            self._tasks = [asyncio.ensure_future(self._repeat(job)) for job in jobs]

    def stop(self) -> None:
        """The server is going down, and the sockets that close with it are nobody's absence."""
        self._is_stopping = True

    def run_later(self, job: Callable[[], Awaitable[None]]) -> None:
        """Put a job off until the next check."""
        self._put_off.append(job)

    async def register(self, connection: Connection) -> int | None:
        await self._has_pulsed.wait()
        return await in_thread(presence.arrive, connection, timezone.now())

    async def unregister(self, connection: Connection, dropped: bool) -> None:
        if self._is_stopping:
            return
        if self.database_is_away or time.monotonic() - self._pulsed_at > uptime.GAP.total_seconds():
            # The outage must be on record first, for it may be why the socket closed.
            self.run_later(partial(self.unregister, connection, dropped))
            return
        try:
            await in_thread(presence.depart, connection, timezone.now(), dropped)
        except DatabaseError:
            self.run_later(partial(self.unregister, connection, dropped))

    async def _repeat(self, job: Callable[[], Awaitable[float]]) -> None:
        while True:
            pause = IDLE_PULSE_SECONDS
            try:
                pause = await job()
            except Exception:
                logger.exception("The pulse failed")
            await asyncio.sleep(pause)

    async def _take(self) -> float:
        now = timezone.now()
        silences = dict(filter(None, (socket.sound_out(now) for socket in self.sockets)))
        try:
            # Whatever holds up moves then holds up the pulse too, and counts as an outage.
            was_known = await in_thread(self._record, silences, page_times.are_slow, urgent=True)
        except DatabaseError:
            self.database_is_away = True
            raise
        self.database_is_away, self._pulsed_at = False, time.monotonic()
        if self._has_pulsed.is_set() and not was_known:
            # Taken for dead, so our players count as absent until they connect afresh.
            for socket in list(self.sockets):
                await socket.close(RESTARTING)
        self._has_pulsed.set()
        return BUSY_PULSE_SECONDS if self._has_players() else IDLE_PULSE_SECONDS

    def _has_players(self) -> bool:
        return any(socket.is_urgent for socket in self.sockets)

    def _record(self, silences: dict[str, datetime], is_slow: bool) -> bool:
        # Ahead of the pulse, which is what lets the clock act on a deadline.
        if silences != self._silences:
            cutoffs.note_silences(self.process_id, silences)
            self._silences = silences
        if is_slow:
            uptime.note_slowness(self.process_id, timezone.now())
        was_down = database_failed.is_set()
        was_known = uptime.pulse(self.process_id, Process.Role.WEB, timezone.now(), was_down)
        if was_down:
            database_failed.clear()
        return was_known

    async def _check_sockets(self) -> float:
        jobs, self._put_off = self._put_off, []
        for job in jobs:
            await job()
        for kind in {type(socket) for socket in self.sockets}:
            await kind.check_all([socket for socket in self.sockets if type(socket) is kind])
        if self._has_players():
            await in_thread(computers.keep_search_for_players)
        return CHECK_SECONDS


pulse = Pulse()
