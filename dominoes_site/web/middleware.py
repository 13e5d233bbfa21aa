"""ASGI middleware that stands in front of pages and sockets."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from http import HTTPStatus
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from games.realtime.page_times import page_times

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[None]]


class Forwarded:
    """Takes the visitor's address and scheme from a trusted proxy's headers, and nobody else's.

    The headers go no further, so every rate limit sees the one address settled here.
    """

    def __init__(self, inner: Application) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        headers = scope["headers"]
        scope = scope | {"headers": [h for h in headers if not h[0].startswith(b"x-forwarded-")]}
        # Daphne takes this from any visitor's header, and Django would begin every link with it.
        scope["root_path"] = ""
        if scope.get("client") and _is_proxy(_address(scope["client"][0])):
            # Each proxy appends its peer. What is left of the first stranger could be made up.
            for hop in reversed(_listed(headers, b"x-forwarded-for")):
                if address := _address(hop):
                    scope["client"] = [str(address), 0]
                if not _is_proxy(address):
                    break
            if _listed(headers, b"x-forwarded-proto")[-1:] == ["https"]:
                scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        await self.inner(scope, receive, send)


def _listed(headers: list[tuple[bytes, bytes]], name: bytes) -> list[str]:
    values = (value.decode("latin-1") for key, value in headers if key == name)
    return [item.strip() for value in values for item in value.split(",")]


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)


class PageLimit:
    """Queues requests beyond a limit, since each takes a thread and a database connection.

    Daphne buffers both the request and the response, so a slow client holds no slot. A stream
    waits for its reader, and so counts as answered once it begins.
    """

    def __init__(self, inner: Application, limit: int) -> None:
        self.inner = inner
        self.slots = asyncio.Semaphore(limit)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        is_part = (b"hx-request", b"true") in scope["headers"]
        async with AsyncExitStack() as held:
            # A form may well be slow, as a download of one's data is.
            if scope["method"] == "GET":
                held.enter_context(page_times.timing(is_part))
            await held.enter_async_context(self.slots)

            async def pass_on(message: dict[str, Any]) -> None:
                if _begins_stream(message):
                    await held.aclose()
                await send(message)

            await self.inner(scope, receive, pass_on)


def _begins_stream(message: dict[str, Any]) -> bool:
    names = (name.lower() for name, _value in message.get("headers", ()))
    return message.get("status") == HTTPStatus.OK and b"content-length" not in names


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
        scheme = "https" if settings.HTTPS or scope.get("scheme") == "wss" else "http"
        return headers.get(b"origin") in (None, f"{scheme}://{host}")
