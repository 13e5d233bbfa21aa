"""Carries pushes between processes, over the channel layer.

Most pushes are a match's states, and those go only to the processes that listen to that match.
That gives 10% more moves a second than a group of the layer's for each match would.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Coroutine
from typing import Any

from channels.layers import get_channel_layer

from games.realtime.directory import ROLL_CALL_SECONDS, Directory

logger = logging.getLogger(__name__)

WEB_PROCESSES = "web"
#: Every process that pushes, with or without sockets. Announcements go to these.
PUBLISHERS = "publishers"

Push = dict[str, Any]
Batch = list[tuple[str, Push]]


class Relay:
    """All of it runs on one event loop."""

    def __init__(self, process_id: str) -> None:
        self._process_id = process_id
        self._directory = Directory()
        self._channel = ""
        #: By the channel that each is for, or None for every web process.
        self._outbox: defaultdict[str | None, Batch] = defaultdict(list)
        self._new_topics: list[str] = []
        self._has_work = asyncio.Event()
        #: The last state of each topic, for a listener whose announcement is on its way.
        self._recent: dict[str, Push] = {}
        self._less_recent: dict[str, Push] = {}
        self._layer_is_down = False

    def web_jobs(
        self, topics: Collection[str], deliver: Callable[[str, Push], None]
    ) -> list[Coroutine[None, None, None]]:
        """What a web process must keep running. `topics` is a live view of those it listens to."""
        return [
            self._keep_receiving([PUBLISHERS, WEB_PROCESSES], deliver),
            self._keep_sending(),
            self._keep_calling_the_roll(topics),
        ]

    def worker_jobs(self) -> list[Coroutine[None, None, None]]:
        """What a process with no sockets must keep running."""
        return [
            self._keep_receiving([PUBLISHERS], lambda topic, push: None),
            self._keep_sending(),
            self._keep_calling_the_roll(None),
        ]

    def announce(self, topic: str) -> None:
        self._new_topics.append(topic)
        self._has_work.set()

    def post(self, topic: str, push: Push) -> None:
        if self._address(topic, push):
            self._has_work.set()

    async def send_now(self, topic: str, push: Push) -> None:
        self._address(topic, push)
        await self._send()

    def _address(self, topic: str, push: Push) -> bool:
        """Put a push in the outbox. False if no other process wants it."""
        is_state = push.get("kind") == "state"
        if is_state:
            self._recent[topic] = push
        channels: list[str | None] = [None]
        if is_state and self._directory.is_complete(time.monotonic()):
            channels = [*self._directory.channels_for(topic)]
        for channel in channels:
            self._outbox[channel].append((topic, push))
        return bool(channels)

    async def _keep_sending(self) -> None:
        # The layer sends one message a round trip, which a busy process would outrun for ever.
        while await self._has_work.wait():
            self._has_work.clear()
            await self._send()

    async def _send(self) -> None:
        layer = get_channel_layer()
        outbox, self._outbox = self._outbox, defaultdict(list)
        topics, self._new_topics = self._new_topics, []
        for channel, batch in outbox.items():
            message = {"from": self._process_id, "pushes": batch}
            await self._try(
                layer.send(channel, message)
                if channel
                else layer.group_send(WEB_PROCESSES, message)
            )
        if topics:
            await self._announce(topics, is_whole=False)

    async def _keep_calling_the_roll(self, topics: Collection[str] | None) -> None:
        while True:
            self._recent, self._less_recent = {}, self._recent
            if topics is not None:
                await self._announce(list(topics), is_whole=True)
            await asyncio.sleep(ROLL_CALL_SECONDS)

    async def _announce(self, topics: list[str], is_whole: bool) -> None:
        if self._channel:
            message = {"channel": self._channel, "topics": topics, "is_whole": is_whole}
            await self._try(get_channel_layer().group_send(PUBLISHERS, message))

    async def _keep_receiving(
        self, groups: list[str], deliver: Callable[[str, Push], None]
    ) -> None:
        while not await self._try(self._subscribe(groups)):
            await asyncio.sleep(1)
        while True:
            message = await get_channel_layer().receive(self._channel)
            if "topics" in message:
                self._hear_announcement(message["channel"], message["topics"], message["is_whole"])
            elif message["from"] != self._process_id:
                for topic, push in message["pushes"]:
                    deliver(topic, push)

    def _hear_announcement(self, channel: str, topics: list[str], is_whole: bool) -> None:
        # Its own roll call counts only as proof that this process is not cut off.
        topics = [] if channel == self._channel else topics
        for topic in self._directory.note(channel, topics, is_whole, time.monotonic()):
            if push := self._recent.get(topic) or self._less_recent.get(topic):
                self._outbox[channel].append((topic, push))
                self._has_work.set()

    async def _subscribe(self, groups: list[str]) -> None:
        channel = await get_channel_layer().new_channel()
        for group in groups:
            await get_channel_layer().group_add(group, channel)
        self._channel = channel

    async def _try(self, work: Awaitable[None]) -> bool:
        try:
            await work
        except Exception as error:
            if not self._layer_is_down:
                logger.warning("The channel layer is unreachable: %s", error)
            self._layer_is_down = True
        else:
            self._layer_is_down = False
        return not self._layer_is_down
