"""What every socket of the site does: know its player, count as present, and obey the limits."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, Self

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import bearer, tokens
from accounts.guests import player_of_session
from accounts.limits import OverLimitError, counted_as
from accounts.models import User
from games.frames.pushes import encode, match_topic
from games.frames.topics import of_player
from games.models import Connection, new_id
from games.realtime import limits
from games.realtime.relay import Push
from games.realtime.switchboard import switchboard
from games.realtime.threads import in_thread
from games.refusals import Refusal
from games.services import cutoffs
from games.sockets.pulse import CHECK_SECONDS, RESTARTING, pulse

SIGNED_OUT = 4401
NOT_FOUND = 4404
CROWDED = 4429
#: A proxy that stops says "going away", and may pass on the client's echo of that. Or no closing
#: frame came, or the client says that it gave up on a silent line.
DROPPED = (1001, 1006, 4408)
#: The client says that its page has been hidden for `timing.AWAY`.
HIDDEN = 4410

#: Beats go out in small batches, over a second at most, so that no move waits behind them all.
#: With the pings' batches, that takes a quarter off the p99 of 300 matches.
BEATS_AT_ONCE = 20

#: This process's sockets, by player or else by address.
_held: Counter[int | str] = Counter()


class SiteSocket(AsyncWebsocketConsumer):
    """Pushes come by the switchboard, so it has no channel of its own on the layer."""

    #: Whether a bot's token opens it.
    is_for_bots = False

    def __init__(self) -> None:
        super().__init__()
        self.session_key: str | None = None
        self.token_id: int | None = None
        self.user_id: int | None = None
        self.is_bot = False
        self.language = settings.LANGUAGE_CODE
        self.is_open = False
        self._sent_at = 0.0
        self._topics: list[str] = []
        self._connection: Connection | None = None
        self._holder: int | str | None = None
        self._dropped = False

    @property
    def is_urgent(self) -> bool:
        return False

    async def open(self) -> None:
        """Called once the player is known. It should end by calling `enter`."""
        raise NotImplementedError

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        """Make up for lost pushes, with one query for all of a process's sockets."""

    def beat(self) -> dict[str, object]:
        return {"type": "beat"}

    def sound_out(self, now: datetime) -> tuple[str, datetime] | None:
        """The id of a connection that owes the answer to a ping, and since when."""
        return None

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task of every message, and sends it through the one thread
        # that all sockets share, which makes the median move take a quarter to a half longer.
        self.scope, self.base_send = scope, send
        with suppress(StopConsumer):
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.accept()
        self.is_open = True
        self.session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        self.language = _language_of(self.scope)
        translation.activate(self.language)
        try:
            if pulse.database_is_away:
                # At once, or reconnecting clients would queue up work for when it returns.
                await self.close(RESTARTING)
            elif await self._admit():
                await self.open()
        except DatabaseError:
            await self.close(RESTARTING)

    async def disconnect(self, code: int | None) -> None:
        self._dropped = self.is_open and code in DROPPED
        if self._connection:
            self._connection.was_hidden = code == HIDDEN

    async def enter(self, match_id: str | None = None, *, is_present: bool = True) -> int | None:
        """Listen, and count as present. This gives the revision that seats the player, if any."""
        arrival = None
        if match_id:
            self._topics.append(match_topic(match_id))
            switchboard.listen(match_topic(match_id), self, has_states=True)
        if self.user_id:
            self._topics.append(of_player(self.user_id))
            switchboard.listen(of_player(self.user_id), self)
        # A bot is online while its program is, and not while its owner reads a page.
        if self.user_id and is_present and (self.is_for_bots or not self.is_bot):
            self._connection = Connection(
                new_id(), process_id=pulse.process_id, user_id=self.user_id, match_id=match_id
            )
            self._connection.is_bots = self.is_bot
            arrival = await pulse.register(self._connection)
        pulse.sockets.add(self)
        return arrival

    async def withdraw(self) -> None:
        """Undo `enter`."""
        pulse.sockets.discard(self)
        while self._topics:
            switchboard.stop_listening(self._topics.pop(), self)
        if self._connection:
            await pulse.unregister(self._connection, self._dropped)
            self._connection = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await self._serve(scope, receive, send)
        except asyncio.CancelledError:
            # Daphne cancels a socket that is slow to finish, and all of them when it shuts down.
            # A shutdown is nobody's absence, and seldom leaves time for another check.
            pulse.run_later(self._leave)
            raise
        except Exception:
            await self._leave()
            raise
        await asyncio.shield(self._leave())

    async def hear(self, push: Push) -> None:
        if push["kind"] == "close" and push["session"] in (None, self.session_key):
            await self.close(SIGNED_OUT)

    async def send_frame(self, text: str) -> None:
        if self.is_open:
            self._sent_at = time.monotonic()
            with suppress(Disconnected):
                await self.send(text)

    async def send_refusal(self, reason: Refusal, message: str) -> None:
        await self.send_frame(encode({"type": "refused", "reason": reason, "message": message}))

    async def close(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            await super().close(code)

    @classmethod
    async def check_all(cls, sockets: Sequence[Self]) -> None:
        try:
            await cls.catch_up(sockets)
            players = [socket for socket in sockets if socket.user_id]
            for socket in await in_thread(_no_longer_welcome, players):
                await socket.close(SIGNED_OUT)
        finally:
            lately = time.monotonic() - CHECK_SECONDS
            quiet = [socket for socket in sockets if socket._sent_at <= lately]
            for count, socket in enumerate(quiet, 1):
                await socket.send_frame(encode(socket.beat()))
                if count % BEATS_AT_ONCE == 0:
                    await asyncio.sleep(min(0.02, BEATS_AT_ONCE / len(quiet)))

    async def _admit(self) -> bool:
        client = self.scope.get("client")
        address = counted_as(client[0]) if client else "unknown"
        try:
            self.user_id, registered = await in_thread(self._identify, address)
        except tokens.TokenError as error:
            await self._turn_away(SIGNED_OUT, Refusal.NOT_ALLOWED, str(error))
            return False
        except OverLimitError as over:
            await self._turn_away(CROWDED, Refusal.TOO_FAST, over.advice)
            return False
        holder = self.user_id or address
        limit = limits.SOCKETS_A_PLAYER if self.user_id else limits.SOCKETS_AN_ADDRESS
        # Sockets that open together are not yet in the database.
        if max(registered, _held[holder]) < limit:
            self._holder = holder
            _held[holder] += 1
        else:
            message = _("Too many open tabs. Close some, then reload this one.")
            await self._turn_away(CROWDED, Refusal.TOO_FAST, message)
        return self.is_open

    async def _turn_away(self, code: int, reason: Refusal, message: str) -> None:
        await self.send_refusal(reason, message)
        await self.close(code)

    def _identify(self, address: str) -> tuple[int | None, int]:
        """The player's id and how many sockets they have. Someone banned is a mere visitor."""
        player, now = None, timezone.now()
        if (secret := token_of(self.scope)) is not None:
            player = self._use_token(secret, address, now)
        elif self.session_key:
            query = self.scope.get("query_string", b"").decode("latin-1")
            player = player_of_session(self.session_key, query)
        if player is None or not player.may_play(now):
            return None, 0
        self.is_bot = player.is_bot
        cutoffs.note_return(player)
        return player.pk, player.connections.count()

    def _use_token(self, secret: str, address: str, now: datetime) -> User:
        token = tokens.use(secret, address, now)
        if not self.is_for_bots:
            raise tokens.TokenError(_("No token opens this page."))
        if not token.user.is_bot:
            raise tokens.TokenError(_("Only the token of a bot account can play."))
        self.token_id, self.session_key = token.pk, token.session_key
        return token.user

    async def _leave(self) -> None:
        self.is_open = False
        if self._holder:
            _held[self._holder] -= 1
            if not _held[self._holder]:
                del _held[self._holder]
        await self.withdraw()


def _language_of(scope: dict[str, Any]) -> str:
    """As Django would choose it for a page."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return translation.get_language_from_request(request)


def token_of(scope: dict[str, Any]) -> str | None:
    return bearer.secret_in(dict(scope["headers"]).get(b"authorization", b"").decode("latin-1"))


def _no_longer_welcome(sockets: Sequence[SiteSocket]) -> list[SiteSocket]:
    """Sockets whose session or token has ended or whose player is banned, if no push said so."""
    if not sockets:
        return []
    now = timezone.now()
    sessions = Session.objects.filter(pk__in={s.session_key for s in sockets}, expire_date__gt=now)
    keys = set(sessions.values_list("pk", flat=True))
    keys |= tokens.keep_using({s.token_id for s in sockets if s.token_id}, now)
    suspects = User.objects.filter(connections__process=pulse.process_id).exclude(
        is_active=True, banned_at=None
    )
    barred = {user.pk for user in suspects if not user.may_play(now)}
    return [s for s in sockets if s.session_key not in keys or s.user_id in barred]
