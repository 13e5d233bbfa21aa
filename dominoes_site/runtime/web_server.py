"""Daphne, set up as the site needs it."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings
from django.utils.module_loading import import_string
from twisted.internet import reactor

from dominoes_site.runtime import steady_time
from dominoes_site.runtime.connections import BoundedHttp, BoundedSocket
from dominoes_site.runtime.environment import refuse_to_start
from games.realtime.limits import LARGEST_FRAME_BYTES
from games.sockets.heartbeat import heartbeat

#: After a restart every player reconnects at once.
BACKLOG = 1024
PING_CHECK_SECONDS = 2
PING_BATCHES = 20


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def check_address(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError, TypeError) as error:
        why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        refuse_to_start(f"can't listen on {in_url(host)}:{port}: {why}. Try --host or --port.")


def own_names(host: str) -> list[str]:
    """What a browser may call a server that listens on `host`."""
    if host in settings.LOOPBACK_HOSTS:
        return []
    name = socket.gethostname()
    addresses = [
        in_url(address.address.partition("%")[0])
        for interface in psutil.net_if_addrs().values()
        for address in interface
        if address.family in (socket.AF_INET, socket.AF_INET6)
    ]
    return [in_url(host), name, f"{name}.local", socket.getfqdn(), *addresses]


class WebServer(Server):
    def __init__(self, host: str, port: int, announce: Callable[[str], None]) -> None:
        if settings.ALLOWED_HOSTS is settings.LOOPBACK_HOSTS:
            settings.ALLOWED_HOSTS = [*settings.LOOPBACK_HOSTS, *own_names(host)]
        [endpoint] = build_endpoint_description_strings(host=host, port=port)

        # Twisted's timers would follow the machine's clock, and stand still when it is set back.
        reactor.seconds = steady_time.seconds  # type: ignore[method-assign, misc]

        def begin() -> None:
            self.http_factory.protocol = BoundedHttp
            self.ws_factory.protocol = BoundedSocket
            # So that a frame over the limit gets a close code, and not just a dropped line.
            self.ws_factory.setProtocolOptions(failByDrop=False)
            heartbeat.start()
            announce(f"http://{in_url(host)}:{self.listening_addresses[0][1]}/")

        super().__init__(
            import_string(settings.ASGI_APPLICATION),
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            signal_handlers=False,
            ping_interval=3,
            ping_timeout=5,
            websocket_max_message_size=LARGEST_FRAME_BYTES,
            websocket_max_frame_size=LARGEST_FRAME_BYTES,
            ready_callable=lambda: twisted_loop.call_soon(begin),
        )

    def stop_soon(self) -> None:
        """Safe from any thread, and from a signal handler."""
        with suppress(RuntimeError):
            twisted_loop.call_soon_threadsafe(self.stop)

    def timeout_checker(self) -> None:
        # Daphne's own pings every socket in one go, and moves wait behind the pongs.
        protocols = list(self.connections)
        for part in range(PING_BATCHES):
            delay = PING_CHECK_SECONDS * part / PING_BATCHES
            twisted_loop.call_later(delay, self._check_timeouts, protocols[part::PING_BATCHES])
        twisted_loop.call_later(PING_CHECK_SECONDS, self.timeout_checker)

    def _check_timeouts(self, protocols: list[Any]) -> None:
        for protocol in protocols:
            if protocol in self.connections:
                protocol.check_timeouts()

    def kill_all_applications(self) -> None:
        # Daphne's own fails on a connection that has not finished sending its request.
        heartbeat.stop()
        for task in asyncio.all_tasks(twisted_loop):
            task.cancel()
