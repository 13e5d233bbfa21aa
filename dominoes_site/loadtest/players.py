"""Clients that play random legal moves over the public protocol, and time what they see."""

import asyncio
import json
import random
import secrets
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from django.conf import settings
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

#: Sockets open a few at a time, as they would on a real site.
OPENING_AT_ONCE = 8
SECONDS_TO_SPARE = 1.0


@dataclass
class Tally:
    moves: int = 0
    matches_finished: int = 0
    #: Seconds from sending each move to an opponent's seeing it.
    latencies: list[float] = field(default_factory=list)
    #: Seconds from each deadline to the player's seeing the timeout.
    timeouts_late: list[float] = field(default_factory=list)


@dataclass
class Crowd:
    port: int
    pace: float
    #: Whether a rematch gets new sockets, in place of a `switch`.
    reconnects: bool = False
    tally: Tally = field(default_factory=Tally)
    errors: Counter[str] = field(default_factory=Counter)
    tables_dealt: int = 0
    opening: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(OPENING_AT_ONCE))
    #: Set once every table has been dealt. Tables that play flat out would hold up the dealing.
    go: asyncio.Event = field(default_factory=asyncio.Event)


def within_the_clock(pause: float, deadline: float | None, now: float) -> float:
    """Part of a turn may be gone to draws."""
    if deadline is None:
        return pause
    return max(0, min(pause, deadline - now - SECONDS_TO_SPARE))


class Party:
    """The players of one match, who go on to rematch after rematch. At an idle one nobody moves."""

    def __init__(self, crowd: Crowd, is_idle: bool) -> None:
        self.crowd = crowd
        self.is_idle = is_idle
        self.was_dealt = False
        self.head_start = random.random()
        #: Who sent each move that no opponent has seen yet, and when, by the version it makes.
        self.in_flight: dict[int, tuple[int, float]] = {}

    async def attend(self, match_id: str, session: str | None) -> None:
        """Play from the session's seat, or without one just watch."""
        cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}"} if session else {}
        while True:
            try:
                async with self.crowd.opening:
                    socket = await connect(
                        f"ws://127.0.0.1:{self.crowd.port}/ws/matches/{match_id}/",
                        additional_headers=cookie,
                        compression=None,
                        ping_interval=None,
                        proxy=None,
                    )
                async with socket:
                    match_id = await _Player(self, socket, match_id).play_until_rematch()
                    while not self.crowd.reconnects:
                        await socket.send(json.dumps({"type": "switch", "match": match_id}))
                        match_id = await _Player(self, socket, match_id).play_until_rematch()
            except (OSError, WebSocketException) as error:
                self.crowd.errors[f"socket lost: {error}"] += 1
                await asyncio.sleep(1)


class _Player:
    def __init__(self, party: Party, socket: ClientConnection, match_id: str) -> None:
        self.party, self.crowd, self.socket = party, party.crowd, socket
        self.match_id = match_id
        self.version = -1
        self.deadline: float | None = None
        self.thinking: asyncio.Task[None] | None = None

    async def play_until_rematch(self) -> str:
        try:
            while True:
                message = json.loads(await self.socket.recv())
                if message["type"] == "refused":
                    self.crowd.errors[f"refused: {message['reason']}"] += 1
                elif message["type"] == "state" and message["id"] == self.match_id:
                    if message["seat"] is not None and message["version"] > self.version:
                        self.version = message["version"]
                        self._time(message)
                        await self._answer(message)
                    if message["rematch"] and message["rematch"]["url"]:
                        return PurePosixPath(message["rematch"]["url"]).name
        finally:
            if self.thinking:
                self.thinking.cancel()

    def _time(self, state: dict[str, Any]) -> None:
        now, tally = time.perf_counter(), self.crowd.tally
        for version, (mover, sent_at) in list(self.party.in_flight.items()):
            if state["seat"] != mover and state["version"] >= version:
                del self.party.in_flight[version]
                tally.moves += 1
                tally.latencies.append(now - sent_at)
        if self.deadline and self.party.is_idle:
            tally.timeouts_late.append(now - self.deadline)
        on_the_clock = state["legal"] and state["remaining_ms"] is not None
        self.deadline = now + state["remaining_ms"] / 1000 if on_the_clock else None

    async def _answer(self, state: dict[str, Any]) -> None:
        if self.thinking:
            self.thinking.cancel()
        if state["phase"] == "waiting":
            await self._send(type="ready", round=state["round"], seed=secrets.token_hex(16))
        elif state["phase"] == "playing":
            self.crowd.tables_dealt += not self.party.was_dealt
            self.party.was_dealt = True
            if state["legal"] and not self.party.is_idle:
                self.thinking = asyncio.create_task(self._move(state))
        else:
            if state["phase"] == "aborted":
                self.crowd.errors[f"aborted: {state['result']['reason']}"] += 1
            self.crowd.tally.matches_finished += state["seat"] == 0
            await self._send(type="rematch", want=True)

    async def _move(self, state: dict[str, Any]) -> None:
        if not self.crowd.pace:
            await self.crowd.go.wait()
        # The first pause is cut short at random, which spreads the tables' moves evenly.
        pause, self.party.head_start = self.crowd.pace * (1 - self.party.head_start), 0
        await asyncio.sleep(within_the_clock(pause, self.deadline, time.perf_counter()))
        self.party.in_flight[state["version"] + 1] = (state["seat"], time.perf_counter())
        move = random.choice(state["legal"])
        # The reading side counts a closed socket, and reconnects.
        with suppress(WebSocketException):
            await self._send(type="move", version=state["version"], move=move)

    async def _send(self, **message: object) -> None:
        await self.socket.send(json.dumps(message))
