"""Carries pushes from any thread of any process to the sockets that listen for them.

A process's own sockets get a push directly. The channel layer, if there is one, carries it to the
other processes, each of which has one channel however many sockets it holds. So a socket never
waits on Redis, and a crowd of spectators costs one subscription.
"""

import asyncio
import logging
import threading
from collections.abc import Coroutine
from concurrent.futures import wait
from functools import cached_property
from typing import Any, Protocol

from channels.layers import get_channel_layer

from games.models import new_id

logger = logging.getLogger(__name__)

Push = dict[str, Any]


class Listener(Protocol):
    @property
    def is_urgent(self) -> bool: ...

    async def hear(self, push: Push) -> None: ...


class Switchboard:
    def __init__(self) -> None:
        self.id = new_id()
        self._listeners: dict[str, set[Listener]] = {}
        self._unsettled: set[str] = set()
        self._topics_changed = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._layer_is_down = False

    def attach(self) -> None:
        """Begin delivering on the running loop, which is the web server's."""
        self._loop = asyncio.get_running_loop()
        if get_channel_layer():
            self._spawn(self._keep_relaying())

    def listen(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)
        self._note_change(topic)

    def stop_listening(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)
            self._note_change(topic)

    def publish(self, topic: str, push: Push) -> None:
        """Safe from any thread. A push can be lost; the heartbeat makes up for that."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._spawn, self._deliver(topic, push))
            if get_channel_layer():
                self._loop.call_soon_threadsafe(self._spawn, self._forward(topic, push))
        elif get_channel_layer():
            # Waited for, because a command may exit the moment this returns.
            wait([asyncio.run_coroutine_threadsafe(self._forward(topic, push), self._own_loop)], 1)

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
                logger.debug("A socket closed under a push to %s", topic, exc_info=True)

    async def _forward(self, topic: str, push: Push) -> None:
        try:
            await get_channel_layer().group_send(
                topic, {"from": self.id, "to": topic, "push": push}
            )
            self._layer_is_down = False
        except Exception as error:
            self._report(error)

    def _note_change(self, topic: str) -> None:
        if get_channel_layer():
            self._unsettled.add(topic)
            self._topics_changed.set()

    async def _keep_relaying(self) -> None:
        layer = get_channel_layer()
        while True:
            try:
                channel = await layer.new_channel()
                break
            except Exception as error:
                self._report(error)
                await asyncio.sleep(1)
        self._spawn(self._keep_subscribed(channel))
        while True:
            message = await layer.receive(channel)
            if message["from"] != self.id:
                self._spawn(self._deliver(message["to"], message["push"]))

    async def _keep_subscribed(self, channel: str) -> None:
        layer = get_channel_layer()
        while await self._topics_changed.wait():
            self._topics_changed.clear()
            while self._unsettled:
                topic = self._unsettled.pop()
                change = layer.group_add if topic in self._listeners else layer.group_discard
                try:
                    await change(topic, channel)
                except Exception as error:
                    self._report(error)
                    self._unsettled.add(topic)
                    await asyncio.sleep(1)

    def _report(self, error: Exception) -> None:
        if not self._layer_is_down:
            logger.warning("The channel layer is unreachable: %s", error)
        self._layer_is_down = True


switchboard = Switchboard()
