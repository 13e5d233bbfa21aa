"""A crowd on pages that keep changing, and what that costs the site's other pages."""

import asyncio
import json
import statistics
import time
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from itertools import cycle
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from websockets.asyncio.client import ClientConnection, connect

OTHER_PAGES = ("/", "/leaderboards/duel/", "/rules/draw/")
CHANGE_EVERY_SECONDS = 1.0
BETWEEN_PAGES_SECONDS = 0.1
#: The crowd comes and goes this often, so that a change in the machine's speed tells on both.
TURNS = 2
SETTLING_SECONDS = 1.0
#: Any token will do, if the cookie and the header agree.
CSRF_TOKEN = "t" * 32


class Gathering(NamedTuple):
    #: What its people fetch when told of a change, shared out evenly among them.
    pages: list[str]
    topic: str
    sessions: list[str]
    #: Of whoever changes the page, and of whoever reads the other pages.
    changer: str
    reader: str


class Client:
    def __init__(self, port: int) -> None:
        self.port = port
        self.errors: Counter[str] = Counter()
        self.refetches = 0

    async def ask(
        self, path: str, session: str, form: Mapping[str, object] | None = None, htmx: bool = False
    ) -> str:
        """Where the answer redirects to, if anywhere."""
        body = urlencode(form or {})
        lines = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.0",
            "Host: 127.0.0.1",
            "Accept-Encoding: gzip",
            f"Cookie: {_cookie(session)}; {settings.CSRF_COOKIE_NAME}={CSRF_TOKEN}",
            f"X-CSRFToken: {CSRF_TOKEN}",
            f"HX-Request: {str(htmx).lower()}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write("\r\n".join([*lines, "", body]).encode())
            head = (await reader.read()).partition(b"\r\n\r\n")[0].decode()
        finally:
            writer.close()
        status = int(head.split()[1])
        if status >= 400:
            self.errors[f"status {status}"] += 1
        return head.partition("Location: ")[2].partition("\r")[0]


async def measure_crowd(port: int, gathering: Gathering, seconds: float) -> dict[str, Any]:
    client, spell, refetches = Client(port), seconds / TURNS / 2, 0
    alone: list[float] = []
    crowded: list[float] = []
    for path in OTHER_PAGES:
        await client.ask(path, gathering.reader)
    changing = asyncio.create_task(_keep_changing(client, gathering))
    try:
        for _ in range(TURNS):
            alone += await _time_other_pages(client, gathering.reader, spell)
            async with _crowd(client, gathering):
                before = client.refetches
                crowded += await _time_other_pages(client, gathering.reader, spell)
                refetches += client.refetches - before
    finally:
        changing.cancel()
    return {
        "page_ms_alone": round(1000 * statistics.mean(alone), 1),
        "page_ms_in_crowd": round(1000 * statistics.mean(crowded), 1),
        "page_time_ratio": round(statistics.mean(crowded) / statistics.mean(alone), 2),
        "refetches_per_second": round(refetches / TURNS / (spell + SETTLING_SECONDS), 1),
        "errors": client.errors.total(),
        "error_causes": dict(client.errors),
    }


async def _time_other_pages(client: Client, session: str, seconds: float) -> list[float]:
    await asyncio.sleep(SETTLING_SECONDS)
    times: list[float] = []
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for path in OTHER_PAGES:
            began = time.monotonic()
            await client.ask(path, session)
            times.append(time.monotonic() - began)
            await asyncio.sleep(BETWEEN_PAGES_SECONDS)
    return times


async def _keep_changing(client: Client, gathering: Gathering) -> None:
    """A table comes and goes, or a result is corrected."""
    table = ""
    for result in cycle(("first", "second")):
        if gathering.topic != "lobby":
            path = f"{gathering.pages[0]}rounds/1/tables/1/"
            await client.ask(path, gathering.changer, {"result": result})
        elif result == "first":
            table = await client.ask("/lobby/find/", gathering.changer, {"game": "duel"})
        else:
            await client.ask(f"{table}leave/", gathering.changer, {})
        await asyncio.sleep(CHANGE_EVERY_SECONDS)


@asynccontextmanager
async def _crowd(client: Client, gathering: Gathering) -> AsyncIterator[None]:
    url = f"ws://127.0.0.1:{client.port}/ws/pages/?topic={gathering.topic}"
    sockets, reading = [], []
    try:
        for session, page in zip(gathering.sessions, cycle(gathering.pages)):
            socket = await connect(url, additional_headers={"Cookie": _cookie(session)}, proxy=None)
            sockets.append(socket)
            reading.append(asyncio.create_task(_read(client, socket, page, session)))
        yield
    finally:
        for socket in sockets:
            await socket.close()
        await asyncio.gather(*reading)


async def _read(client: Client, socket: ClientConnection, page: str, session: str) -> None:
    """As a browser does."""
    async for frame in socket:
        message = json.loads(frame)
        if message["type"] == "changed":
            client.refetches += 1
            path = "/lobby/banner/" if message["topic"] == "player" else page
            await client.ask(path, session, htmx=True)


def _cookie(session: str) -> str:
    return f"{settings.SESSION_COOKIE_NAME}={session}"
