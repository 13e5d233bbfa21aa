"""Carries pushes from any thread of any process to the sockets that listen for them.

A process's own sockets get a push directly, so they never wait on Redis. The channel layer, if
there is one, carries it to every other web process, which has one channel for all of its sockets.
"""

import asyncio
import logging
import threading
from collections.abc import Coroutine
from concurrent.futures import wait
from functools import cached_property
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.utils.crypto import get_random_string

logger = logging.getLogger(__name__)

WEB_PROCESSES = "web"

Push = dict[str, Any]


class Listener(Protocol):
    @property
    def is_urgent(self) -> bool: ...

    async def hear(self, push: Push) -> None: ...


class Switchboard:
    def __init__(self) -> None:
        self.id = get_random_string(12)
        self._listeners: dict[str, set[Listener]] = {}
        self._outbox: list[tuple[str, Push]] = []
        self._outbox_filled = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._layer_is_down = False

    def attach(self) -> None:
        """Begin delivering on the running loop, which is the web server's."""
        self._loop = asyncio.get_running_loop()
        if get_channel_layer():
            self._spawn(self._keep_forwarding())
            self._spawn(self._keep_receiving())

    def listen(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)

    def stop_listening(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    def publish(self, topic: str, push: Push) -> None:
        """Safe from any thread. A push can be lost; the heartbeat makes up for that."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._publish_on_loop, topic, push)
        elif get_channel_layer():
            # Waited for, because a command may exit the moment this returns.
            sent = asyncio.run_coroutine_threadsafe(self._forward([(topic, push)]), self._own_loop)
            wait([sent], timeout=1)

    def _publish_on_loop(self, topic: str, push: Push) -> None:
        self._spawn(self._deliver(topic, push))
        if get_channel_layer():
            self._outbox.append((topic, push))
            self._outbox_filled.set()

    @cached_property
    def _own_loop(self) -> asyncio.AbstractEventLoop:
        """For a process without a web server. The layer keeps one Redis connection a loop."""
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, name="pushes", daemon=True).start()
        return loop

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _deliver(self, topic: str, push: Push) -> None:
        listeners = self._listeners.get(topic, ())
        for listener in sorted(listeners, key=lambda listener: not listener.is_urgent):
            if not listener.is_urgent:
                # Lets everyone's moves through between one spectator and the next.
                await asyncio.sleep(0)
            try:
                await listener.hear(push)
            except Exception:
                logger.exception("A push to %s failed", topic)

    async def _keep_forwarding(self) -> None:
        # The layer sends one message a round trip, which a busy process would outrun for ever.
        while await self._outbox_filled.wait():
            self._outbox_filled.clear()
            batch, self._outbox = self._outbox, []
            await self._forward(batch)

    async def _forward(self, batch: list[tuple[str, Push]]) -> None:
        try:
            await get_channel_layer().group_send(WEB_PROCESSES, {"from": self.id, "pushes": batch})
            self._layer_is_down = False
        except Exception as error:
            self._report(error)

    async def _keep_receiving(self) -> None:
        channel = await self._subscribe()
        while True:
            message = await get_channel_layer().receive(channel)
            for topic, push in message["pushes"]:
                if message["from"] != self.id and topic in self._listeners:
                    self._spawn(self._deliver(topic, push))

    async def _subscribe(self) -> str:
        while True:
            try:
                channel: str = await get_channel_layer().new_channel()
                await get_channel_layer().group_add(WEB_PROCESSES, channel)
                return channel
            except Exception as error:
                self._report(error)
                await asyncio.sleep(1)

    def _report(self, error: Exception) -> None:
        if not self._layer_is_down:
            logger.warning("The channel layer is unreachable: %s", error)
        self._layer_is_down = True


switchboard = Switchboard()
