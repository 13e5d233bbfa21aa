"""Carries pushes from any thread of any process to the sockets that listen for them.

A process's own sockets get a push directly, so they never wait on Redis. If there is a channel
layer, the relay carries it to other processes.
"""

import asyncio
import logging
import threading
from collections.abc import Coroutine
from concurrent.futures import wait
from functools import cached_property
from typing import Protocol

from channels.layers import get_channel_layer
from django.utils.crypto import get_random_string

from games.realtime.relay import Push, Relay

logger = logging.getLogger(__name__)


class Listener(Protocol):
    @property
    def is_urgent(self) -> bool: ...

    async def hear(self, push: Push) -> None: ...


class Switchboard:
    def __init__(self) -> None:
        self.id = get_random_string(12)
        self._listeners: dict[str, set[Listener]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._relay = Relay(self.id)
        self._worker_relay = Relay(self.id)
        self._has_layer = False

    def attach(self) -> None:
        """Begin delivering on the running loop, which is the web server's."""
        self._loop = asyncio.get_running_loop()
        self._has_layer = get_channel_layer() is not None
        if self._has_layer:
            for job in self._relay.web_jobs(self._listeners.keys(), self._deliver_soon):
                self._spawn(job)

    def listen(self, topic: str, listener: Listener, *, has_states: bool = False) -> None:
        """Say if the topic `has_states`, or those of other processes may be two seconds late."""
        if has_states and self._has_layer and topic not in self._listeners:
            self._relay.announce(topic)
        self._listeners.setdefault(topic, set()).add(listener)

    def stop_listening(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    def publish(self, topic: str, push: Push) -> None:
        """Safe from any thread. A push can be lost; the pulse makes up for that."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._publish_on_loop, topic, push)
        elif get_channel_layer():
            # Waited for, because a command may exit the moment this returns.
            sending = self._worker_relay.send_now(topic, push)
            wait([asyncio.run_coroutine_threadsafe(sending, self._own_loop)], timeout=1)

    def _publish_on_loop(self, topic: str, push: Push) -> None:
        self._deliver_soon(topic, push)
        if self._has_layer:
            self._relay.post(topic, push)

    @cached_property
    def _own_loop(self) -> asyncio.AbstractEventLoop:
        """For a process without a web server. The layer keeps one Redis connection a loop."""
        loop = asyncio.new_event_loop()
        for job in self._worker_relay.worker_jobs():
            loop.call_soon(self._spawn, job)
        threading.Thread(target=loop.run_forever, name="pushes", daemon=True).start()
        return loop

    def _deliver_soon(self, topic: str, push: Push) -> None:
        if topic in self._listeners:
            self._spawn(self._deliver(topic, push))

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


switchboard = Switchboard()
