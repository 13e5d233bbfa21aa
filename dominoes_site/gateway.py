"""ASGI middleware that stands in front of pages and sockets."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[None]]


class WithHeartbeat:
    """Starts the process's heartbeat on the first connection, since daphne has no lifespan."""

    def __init__(self, inner: Application, start: Callable[[], None]) -> None:
        self.inner = inner
        self.start = start

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        self.start()
        await self.inner(scope, receive, send)


class PageLimit:
    """Queues requests beyond a limit, since each takes a thread and a database connection."""

    def __init__(self, inner: Application, limit: int) -> None:
        self.inner = inner
        self.slots = asyncio.Semaphore(limit)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        async with self.slots:
            await self.inner(scope, receive, send)


class SameOrigin:
    """Refuses a socket opened by a page of any other scheme, host or port.

    Browsers always send `Origin`. A client without one has no visitor's cookies to borrow.
    """

    def __init__(self, inner: Application) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        application = self.inner if self.allows(scope) else WebsocketDenier.as_asgi()
        await application(scope, receive, send)

    @staticmethod
    def allows(scope: Scope) -> bool:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        host = headers.get(b"host", "")
        if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            return False
        scheme = "https" if settings.SESSION_COOKIE_SECURE else "http"
        return headers.get(b"origin") in (None, f"{scheme}://{host}")
