"""All that the site overrides inside Daphne, Twisted and Django, for want of public hooks.

Daphne reads a whole request before the site sees any of it, and never waits for a client to read.
So most of this bounds what one connection can make the server hold in memory. `pyproject.toml` caps
each package, and `test_overrides.py` checks what is assumed of them.
"""

# ruff: noqa: N802, N803, N815 (Twisted names these methods)

import asyncio
import time
from datetime import datetime
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import connections
from django.http import HttpResponseBadRequest
from django.http.multipartparser import MultiPartParserError
from twisted.internet import reactor
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel

from dominoes_site.config import process
from dominoes_site.config.logs import shorten_paths
from games.realtime.limits import LARGEST_FRAME_BYTES, WAITING_MESSAGES
from games.sockets.pulse import PING_EXTENSION, pulse

LARGEST_BODY_BYTES = 1024 * 1024
#: Closing on a client that is still sending would reset the line before it had read the refusal.
LINGER_SECONDS = 2
#: A stream is broken off when its reader has taken none of it for this long.
STALL_SECONDS = 120
PING_CHECK_SECONDS = 2
PING_BATCHES = 20
LENGTH = "Content-Length"


class BoundedHttp(HTTPChannel):
    transport: Any
    requestFactory: Any
    _is_refused = False

    def connectionMade(self) -> None:
        super().connectionMade()
        # Twisted would parse each form for nobody, and hang up on those that it fails on.
        self.requestFactory = partial(self.requestFactory, parsePOSTFormSubmission=False)
        self._has_room = asyncio.Event()
        self._has_room.set()

    async def wait_for_reader(self) -> None:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await self._has_room.wait()
        except TimeoutError:
            self.transport.abortConnection()

    def allHeadersReceived(self) -> None:
        if (self.length or 0) > LARGEST_BODY_BYTES:
            self._refuse()
        else:
            super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if not self._is_refused:
            super().rawDataReceived(data)
            self._check_body()

    def allContentReceived(self) -> None:
        self._check_body()
        if not self._is_refused:
            super().allContentReceived()
            if isinstance(self.transport.protocol, WebSocketProtocol):
                # The request that became a socket never finishes, and would keep us in a cycle.
                self.requests.clear()

    def pauseProducing(self) -> None:
        """The client is behind with its reading, so take no more requests from it."""
        super().pauseProducing()
        self._has_room.clear()
        self.paused = True
        self.transport.pauseProducing()

    def resumeProducing(self) -> None:
        super().resumeProducing()
        self._has_room.set()
        self.paused = False
        # Goes on with the requests that had already been read.
        self.dataReceived(b"")

    def _check_body(self) -> None:
        """A chunked body does not announce its length."""
        body = self.requests[-1].content if self.requests else None
        if body and body.tell() > LARGEST_BODY_BYTES and not self._is_refused:
            self._refuse()

    def _refuse(self) -> None:
        self._is_refused = True
        text = b"A request's body may be %d bytes at most.\n" % LARGEST_BODY_BYTES
        self.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            b"Content-Type: text/plain\r\nContent-Length: %d\r\n\r\n%b" % (len(text), text)
        )
        self.callLater(LINGER_SECONDS, self.transport.abortConnection)


class BoundedSocket(WebSocketProtocol):
    """A client that is behind with its reading is not read from, and so soon fails its ping."""

    _pinged_at: datetime | None = None

    def ping(self, now: datetime) -> datetime | None:
        """Ping the client, unless it owes an answer. If it does, this says since when."""
        if owed_since := self._pinged_at:
            return owed_since
        self._pinged_at = now
        self.sendPing()
        return None

    def onPong(self, payload: bytes) -> None:
        self._pinged_at = None

    def connectionMade(self) -> None:
        super().connectionMade()
        # The transport would go on reporting to the HTTP connection that this one has replaced.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)
        # This holds the socket as its result, a cycle that only a full collection would free.
        self.is_closed = None

    def pauseProducing(self) -> None:
        self.transport.pauseProducing()

    def resumeProducing(self) -> None:
        self.transport.resumeProducing()

    def stopProducing(self) -> None:
        """The connection is lost, which `onClose` deals with."""

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        # A message shows as well as a pong that the client is there, so the next ping can wait.
        self.last_ping: float = time.time()
        if self.application_queue.qsize() < WAITING_MESSAGES:
            super().onMessage(payload, isBinary)

    def check_timeouts(self) -> None:
        # Or a clock that was set back would stop the pings until it had caught up.
        self.last_ping = min(self.last_ping, time.time())
        super().check_timeouts()


class BoundedServer(Server):
    """With the site's own limits in place of Daphne's, and no secret link in its access log."""

    def __init__(self, application: Any, **options: Any) -> None:
        # Twisted's timers would follow the machine's clock, and stand still when it is set back.
        reactor.seconds = process.steady_seconds  # type: ignore[method-assign, misc]
        options.update(
            ping_interval=3,
            ping_timeout=5,
            websocket_max_message_size=LARGEST_FRAME_BYTES,
            websocket_max_frame_size=LARGEST_FRAME_BYTES,
            ready_callable=lambda: twisted_loop.call_soon(self.begin),
        )
        super().__init__(application, **options)

    def begin(self) -> None:
        self.http_factory.protocol = BoundedHttp
        self.ws_factory.protocol = BoundedSocket
        # So that a frame over the limit gets a close code, and not just a dropped line.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        pulse.start()

    def log_action(self, protocol: str, action: str, details: dict[str, Any]) -> None:
        super().log_action(protocol, action, details | {"path": shorten_paths(details["path"])})

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope["extensions"] = {PING_EXTENSION: protocol.ping}
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        channel = protocol.channel if message.get("more_body") else None
        # Only a stream waits. Any other answer is in memory already.
        if isinstance(channel, BoundedHttp) and not protocol.responseHeaders.hasHeader(LENGTH):
            await channel.wait_for_reader()

    def timeout_checker(self) -> None:
        # Daphne's own pings every socket in one go, and moves wait behind the pongs. With the
        # beats' batches, this takes a quarter off the p99 of 300 matches.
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
        pulse.stop()
        for task in asyncio.all_tasks(twisted_loop):
            task.cancel()


class Utf8Request(ASGIRequest):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # Or a visitor could name any of Python's codecs, such as `hex`, to decode the query with.
        self.encoding = "utf-8"
        # Parsed now, so that a malformed one is refused and fails no view.
        self.accepts("*/*")

    def parse_file_upload(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse_file_upload(*args, **kwargs)
        except TypeError as error:
            raise MultiPartParserError("A part has a malformed header.") from error


class PageHandler(ASGIHandler):
    """Django parses `Content-Type` before any middleware has run, and fails on some parameters."""

    request_class = Utf8Request

    def create_request(self, *args: Any) -> tuple[Any, Any]:
        try:
            return super().create_request(*args)
        except (LookupError, TypeError, ValueError):
            return None, HttpResponseBadRequest("The Content-Type or Accept header is malformed.")

    async def send_response(self, response: Any, send: Any) -> None:
        if getattr(response, "is_async", False):
            # Or the view's connection would stay out of the pool for as long as the reader takes.
            await sync_to_async(connections.close_all)()
        await super().send_response(response, send)
