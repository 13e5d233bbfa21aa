"""A web process's pulse, and the rounds that it makes of its sockets.

The pulse is one row, however many sockets there are: it renews the presence of all their players.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Protocol

from django.db import Error as DatabaseError
from django.utils import timezone

from games.models import Connection, Process
from games.realtime.switchboard import switchboard
from games.realtime.threads import database_failed, in_thread
from games.services import presence, uptime

logger = logging.getLogger(__name__)

BUSY_PULSE_SECONDS = 0.25
IDLE_PULSE_SECONDS = 1.0
ROUND_SECONDS = 2.0

#: Asks the client to reconnect. ASGI lets an application close only with codes from 3000.
RESTARTING = 4503


class Socket(Protocol):
    @classmethod
    async def make_rounds(cls, sockets: Sequence[Any]) -> None: ...

    async def close(self, code: int) -> None: ...


class Heartbeat:
    def __init__(self) -> None:
        self.process_id = switchboard.id
        self.sockets: set[Socket] = set()
        self._put_off: list[Callable[[], Awaitable[None]]] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._has_pulsed = asyncio.Event()
        self._is_stopping = False
        self._pulsed_at = 0.0
        self.database_is_away = False

    def start(self) -> None:
        """Call on the server's loop. Later calls do nothing."""
        if not self._tasks:
            switchboard.attach()
            jobs = (self._pulse, self._make_rounds)
            self._tasks = [asyncio.ensure_future(self._repeat(job)) for job in jobs]

    def stop(self) -> None:
        """The server is going down, and the sockets that close with it are nobody's absence."""
        self._is_stopping = True

    def run_later(self, job: Callable[[], Awaitable[None]]) -> None:
        """Put a job off until the next round."""
        self._put_off.append(job)

    async def register(self, connection: Connection) -> int | None:
        await self._has_pulsed.wait()
        return await in_thread(presence.arrive, connection, timezone.now())

    async def unregister(self, connection: Connection) -> None:
        if self._is_stopping:
            return
        if self.database_is_away or time.monotonic() - self._pulsed_at > uptime.GAP.total_seconds():
            # The outage must be on record first, for it may be why the socket closed.
            self.run_later(partial(self.unregister, connection))
            return
        try:
            await in_thread(presence.depart, connection, timezone.now())
        except DatabaseError:
            self.run_later(partial(self.unregister, connection))

    async def _repeat(self, job: Callable[[], Awaitable[float]]) -> None:
        while True:
            pause = IDLE_PULSE_SECONDS
            try:
                pause = await job()
            except Exception:
                logger.exception("The heartbeat failed")
            await asyncio.sleep(pause)

    async def _pulse(self) -> float:
        try:
            # Whatever holds up moves then holds up the pulse too, and counts as an outage.
            was_known = await in_thread(self._record_pulse, urgent=True)
        except DatabaseError:
            self.database_is_away = True
            raise
        self.database_is_away, self._pulsed_at = False, time.monotonic()
        if self._has_pulsed.is_set() and not was_known:
            # Taken for dead, so our players count as absent until they connect afresh.
            for socket in list(self.sockets):
                await socket.close(RESTARTING)
        self._has_pulsed.set()
        return BUSY_PULSE_SECONDS if self.sockets else IDLE_PULSE_SECONDS

    def _record_pulse(self) -> bool:
        was_down = database_failed.is_set()
        was_known = uptime.pulse(self.process_id, Process.Role.WEB, timezone.now(), was_down)
        if was_down:
            database_failed.clear()
        return was_known

    async def _make_rounds(self) -> float:
        jobs, self._put_off = self._put_off, []
        for job in jobs:
            await job()
        for kind in {type(socket) for socket in self.sockets}:
            await kind.make_rounds([socket for socket in self.sockets if type(socket) is kind])
        return ROUND_SECONDS


heartbeat = Heartbeat()
