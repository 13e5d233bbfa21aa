"""A bot's client. It knows a site only by `docs/reference/protocol.md`."""

import asyncio
import json
import random
import secrets
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import aiohttp
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from yarl import URL

from games.bots.players import built_in_move, is_program
from games.bots.programs import Program, ProgramError
from games.engine import Move
from games.engine.from_wire import view_on_turn

RETRY_SECONDS = 1
REQUEST_SECONDS = 10
#: The site sends something every 5 seconds at least, so a socket that is quieter is dead.
QUIET_SECONDS = 12
#: A challenge that could not be accepted is tried again this often.
LOOK_SECONDS = 30
#: How long it stays after a match, if the other player does.
REMATCH_SECONDS = 90
NO_SUCH_MATCH, CUT_OFF = 4404, 4408
LINK_ERRORS = (OSError, WebSocketException, aiohttp.ClientError)

Message = dict[str, Any]
#: Is given each message, and says whether to go on listening.
Listener = Callable[[ClientConnection, Message], Awaitable[bool]]


class BotError(Exception):
    """Trying again will not help."""


class Bot:
    def __init__(
        self, site: URL, token: str, player: str, seconds: float, say: Callable[[str], None]
    ) -> None:
        self.site, self.player, self.seconds, self.say = site, player, seconds, say
        self._headers = {"Authorization": f"Bearer {token}"}
        self._challenges: set[str] = set()
        self._playing: set[str] = set()
        self._has_news = asyncio.Event()

    async def run(self) -> None:
        """Until it is cancelled, or raises `BotError`."""
        timeout = aiohttp.ClientTimeout(REQUEST_SECONDS)
        async with aiohttp.ClientSession(self.site, headers=self._headers, timeout=timeout) as http:
            try:
                name = (await _account(http))["username"]
            except LINK_ERRORS as error:
                raise BotError(f"{self.site} did not answer as a site should: {error}") from None
            self.say(f"{name} is online. Challenge it at {self.site / 'players' / name}/")
            try:
                async with asyncio.TaskGroup() as self._tasks:
                    self._tasks.create_task(self.listen("/ws/lobby/?personal", self._hear_lobby))
                    await self._keep_up(http)
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None

    async def listen(self, path: str, listener: Listener) -> None:
        """Through any number of lost connections."""
        url = self.site.join(URL(path)).with_scheme(self.site.scheme.replace("http", "ws"))
        while True:
            with suppress(*LINK_ERRORS):
                socket = await connect(str(url), additional_headers=self._headers, proxy=None)
                try:
                    await _listen_on(socket, listener)
                    return
                except TimeoutError:
                    await socket.close(CUT_OFF)
                except WebSocketException:
                    if socket.close_code == NO_SUCH_MATCH:
                        return
                finally:
                    await socket.close()
            # The token may have been ended.
            self._has_news.set()
            await asyncio.sleep(RETRY_SECONDS)

    def play(self, match_id: str) -> None:
        if match_id not in self._playing:
            self._playing.add(match_id)
            self._tasks.create_task(self._play(match_id))

    async def _play(self, match_id: str) -> None:
        seat = _Seat(self, match_id)
        try:
            await self.listen(f"/ws/matches/{match_id}/", seat.hear)
        finally:
            await asyncio.to_thread(seat.close)
        self._playing.discard(match_id)

    async def _hear_lobby(self, socket: ClientConnection, message: Message) -> bool:
        if message["type"] == "challenges":
            self._challenges = set(message["tables"])
        if message["type"] != "beat":
            self._has_news.set()
        return True

    async def _keep_up(self, http: aiohttp.ClientSession) -> None:
        is_reachable = True
        while True:
            self._has_news.clear()
            try:
                for table_id in sorted(self._challenges):
                    await self._accept(http, table_id)
                for match_id in (await _account(http))["playing"]:
                    self.play(match_id)
            except LINK_ERRORS:
                if is_reachable:
                    self.say("The site does not answer. Trying again until it does.")
                is_reachable = False
                self._has_news.set()
            else:
                if not is_reachable:
                    self.say("The site answers again.")
                is_reachable = True
            await asyncio.sleep(RETRY_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_news.wait(), LOOK_SECONDS)

    async def _accept(self, http: aiohttp.ClientSession, table_id: str) -> None:
        async with http.post(f"/tables/{table_id}/join/", allow_redirects=False) as response:
            if response.status == HTTPStatus.CONFLICT:
                self.say(f"A challenge has to wait: {await _reason(response)}")
            elif response.ok:
                self._challenges.discard(table_id)


class _Seat:
    """The bot's part in one match."""

    def __init__(self, bot: Bot, match_id: str) -> None:
        self._bot, self._id = bot, match_id
        self._program = Program(bot.player, bot.seconds) if is_program(bot.player) else None
        # asyncio's own pool may have only five threads, so slow matches would hold up the rest.
        self._thinker = ThreadPoolExecutor(max_workers=1)
        self._answered: tuple[ClientConnection, object] | None = None
        self._has_greeted = self._has_failed = False
        self._leaves_at: float | None = None

    def close(self) -> None:
        self._thinker.shutdown(wait=False)
        if self._program:
            self._program.close()

    async def hear(self, socket: ClientConnection, message: Message) -> bool:
        now = asyncio.get_running_loop().time()
        # After a stale move the match has moved on, and its new state may be answered already.
        if message["type"] == "refused" and message["reason"] != "stale":
            # A fresh state follows, to be answered afresh.
            self._answered = None
            await asyncio.sleep(RETRY_SECONDS)
            return self._leaves_at is None
        if message["type"] == "state":
            if message["result"]:
                return await self._after_the_end(socket, message, now)
            await self._take_part(socket, message)
        return self._leaves_at is None or now < self._leaves_at

    async def _take_part(self, socket: ClientConnection, state: Message) -> None:
        if not self._has_greeted:
            self._has_greeted = True
            self._say(f"playing {state['game']} with {_names(state)}")
        own = state["players"][state["seat"]]
        moment = (socket, (state["version"], own["stand_in"], own["ready"]))
        if moment == self._answered:
            return
        self._answered = moment
        if own["stand_in"]:
            if not self._has_failed:
                await _send(socket, type="reclaim")
        elif self._has_failed:
            await _send(socket, type="resign")
        elif state["phase"] == "waiting" and not own["ready"]:
            await _send(socket, type="ready", round=state["round"], seed=secrets.token_hex(16))
        elif state["legal"]:
            try:
                move = await asyncio.wrap_future(self._thinker.submit(self._choose, state))
            except ProgramError as error:
                self._say(f"resigning, as the program {error}.")
                self._has_failed = True
                await _send(socket, type="resign")
            else:
                await _send(socket, type="move", version=state["version"], move=str(move))

    def _say(self, news: str) -> None:
        self._bot.say(f"Match {self._id}: {news}")

    def _choose(self, state: Message) -> Move:
        if self._program:
            return self._program.move(state)
        return built_in_move(self._bot.player, view_on_turn(state), random.Random())

    async def _after_the_end(self, socket: ClientConnection, state: Message, now: float) -> bool:
        seat, rematch = state["seat"], state["rematch"]
        if self._leaves_at is None:
            self._leaves_at = now + REMATCH_SECONDS
            self._say(state["players"][seat]["outcome"] or "called off")
            await asyncio.to_thread(self.close)
        if rematch is None or rematch["declined"] is not None:
            return False
        if rematch["url"]:
            self._bot.play(URL(rematch["url"]).parts[2])
            return False
        if rematch["want"] and seat not in rematch["want"]:
            await _send(socket, type="rematch", want=True)
        return any(one["connected"] for at, one in enumerate(state["players"]) if at != seat)


async def _listen_on(socket: ClientConnection, listener: Listener) -> None:
    while True:
        message = json.loads(await asyncio.wait_for(socket.recv(), QUIET_SECONDS))
        if not await listener(socket, message):
            return


async def _send(socket: ClientConnection, **message: object) -> None:
    await socket.send(json.dumps(message))


async def _account(http: aiohttp.ClientSession) -> Message:
    async with http.get("/api/v1/me/", allow_redirects=False) as response:
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise BotError(f"The site refused the token: {await _reason(response)}")
        if elsewhere := response.headers.get("Location"):
            raise BotError(f"That address leads on to {URL(elsewhere).with_path('')}.")
        response.raise_for_status()
        account: Message = await response.json()
    if not account["bot"]:
        page = response.url.with_path("/accounts/bot/")
        raise BotError(f"{account['username']} is not a bot account. Make it one at {page}")
    return account


async def _reason(response: aiohttp.ClientResponse) -> str:
    return str((await response.json())["error"]["message"])


def _names(state: Message) -> str:
    others = (one["name"] for at, one in enumerate(state["players"]) if at != state["seat"])
    return ", ".join(others)
