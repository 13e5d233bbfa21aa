"""The web server that `dominoes serve` runs, and the addresses at which it may be reached."""

import socket
from collections.abc import Callable
from contextlib import suppress

import psutil
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import twisted_loop
from django.conf import settings
from django.utils.module_loading import import_string

from dominoes_site.config import faults
from dominoes_site.web.overrides import BoundedServer

#: After a restart every player reconnects at once.
BACKLOG = 1024


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def check_address(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError, TypeError) as error:
        why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        faults.note(f"It can't listen on {in_url(host)}:{port}: {why}. Try --host or --port.")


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


def is_private(host: str) -> bool:
    """Whether a server that listens on `host` is meant for this machine alone."""
    names = {in_url(host), *settings.ALLOWED_HOSTS}
    return names.issubset(settings.LOOPBACK_HOSTS) and not settings.TRUSTED_PROXIES


class WebServer(BoundedServer):
    def __init__(self, host: str, port: int, announce: Callable[[str], None]) -> None:
        if is_private(host):
            settings.MAY_PRINT_MAIL = True
        if settings.ALLOWED_HOSTS is settings.LOOPBACK_HOSTS:
            settings.ALLOWED_HOSTS = [*settings.LOOPBACK_HOSTS, *own_names(host)]
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        self.host, self.announce = host, announce
        super().__init__(
            import_string(settings.ASGI_APPLICATION),
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            signal_handlers=False,
        )

    def begin(self) -> None:
        super().begin()
        self.announce(f"http://{in_url(self.host)}:{self.listening_addresses[0][1]}/")

    def stop_soon(self) -> None:
        """Safe from any thread, and from a signal handler."""
        with suppress(RuntimeError):
            twisted_loop.call_soon_threadsafe(self.stop)
