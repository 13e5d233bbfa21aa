"""Bounds on what one connection can make the web server hold in memory.

Daphne reads a whole request before the site sees any of it, and never waits for a client to read.
"""

# ruff: noqa: N802, N803, N815 (Twisted names these methods)

import time
from functools import partial
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel

from games.realtime.limits import WAITING_MESSAGES

LARGEST_BODY_BYTES = 1024 * 1024
#: Closing on a client that is still sending would reset the line before it had read the refusal.
LINGER_SECONDS = 2


class BoundedHttp(HTTPChannel):
    transport: Any
    requestFactory: Any
    _is_refused = False

    def connectionMade(self) -> None:
        super().connectionMade()
        # Twisted would parse each form for nobody, and hang up on those that it fails on.
        self.requestFactory = partial(self.requestFactory, parsePOSTFormSubmission=False)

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
        self.paused = True
        self.transport.pauseProducing()

    def resumeProducing(self) -> None:
        super().resumeProducing()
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
        if self.application_queue.qsize() < WAITING_MESSAGES:
            super().onMessage(payload, isBinary)

    def check_timeouts(self) -> None:
        # Or a clock that was set back would stop the pings until it had caught up.
        self.last_ping: float = min(self.last_ping, time.time())
        super().check_timeouts()
