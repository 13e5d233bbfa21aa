"""Telling open pages that they have changed, no faster than the site can answer them."""

import asyncio
import logging
import time
from collections.abc import Iterable

from django.db import Error as DatabaseError

from games.frames import topics
from games.realtime.page_times import page_times
from games.realtime.threads import in_thread
from games.sockets.base import SiteSocket

logger = logging.getLogger(__name__)

#: Changes that come closer together than this are told as one.
LOOK_SECONDS = 0.3
#: Each page that is told asks for something. So pages are told in turn, with time between them
#: to answer this many requests.
REQUESTS_A_GAP = 3
SHORTEST_GAP_SECONDS, LONGEST_GAP_SECONDS = 0.02, 0.5


class PageSocket(SiteSocket):
    def __init__(self) -> None:
        super().__init__()
        #: The revision of each of its topics that it has been told of, or is waiting to be.
        self.known: dict[str, int] = {}

    async def follow(self, names: Iterable[str], since: int | None = None) -> None:
        """Be told of changes. Those made `since` that revision count too."""
        self.known = dict.fromkeys(names, 0)
        self.known |= await in_thread(topics.revisions, list(self.known))
        notifier.add(self, [n for n, at in self.known.items() if since is not None and at >= since])

    async def tell(self, topic: str) -> None:
        raise NotImplementedError


class Notifier:
    """It reads revisions from the database, so no change is missed while Redis is away."""

    def __init__(self) -> None:
        self._sockets: set[PageSocket] = set()
        #: Ordered sets. What concerns one player goes ahead of what concerns a crowd.
        self._own: dict[tuple[PageSocket, str], None] = {}
        self._shared: dict[tuple[PageSocket, str], None] = {}
        self._task: asyncio.Task[None] | None = None
        self._told_at = 0.0

    def add(self, socket: PageSocket, missed: list[str]) -> None:
        self._sockets.add(socket)
        for topic in missed:
            self._line_up(socket, topic)
        if self._task is None or self._task.done():
            self._task = asyncio.ensure_future(self._run())

    async def _run(self) -> None:
        while self._sockets:
            try:
                await self._tell_until(time.monotonic() + LOOK_SECONDS)
                await self._look()
            except DatabaseError:
                await asyncio.sleep(LOOK_SECONDS)
            except Exception:
                logger.exception("Pages could not be told of a change")

    async def _look(self) -> None:
        self._sockets = {socket for socket in self._sockets if socket.is_open}
        sockets = list(self._sockets)
        latest = await in_thread(topics.revisions, {name for s in sockets for name in s.known})
        for socket in sockets:
            for topic, known in socket.known.items():
                if latest.get(topic, known) != known:
                    socket.known[topic] = latest[topic]
                    self._line_up(socket, topic)

    def _line_up(self, socket: PageSocket, topic: str) -> None:
        is_own = socket.user_id and topic == topics.of_player(socket.user_id)
        (self._own if is_own else self._shared)[socket, topic] = None

    async def _tell_until(self, end: float) -> None:
        while (line := self._own or self._shared) and time.monotonic() < end:
            socket, topic = next(iter(line))
            if not socket.is_open:
                del line[socket, topic]
                continue
            gap = max(REQUESTS_A_GAP * page_times.of_a_refetch, page_times.longest_wait)
            if time.monotonic() - self._told_at >= min(gap, LONGEST_GAP_SECONDS):
                self._told_at = time.monotonic()
                del line[socket, topic]
                await socket.tell(topic)
            await asyncio.sleep(SHORTEST_GAP_SECONDS)
        await asyncio.sleep(max(0, end - time.monotonic()))


notifier = Notifier()
