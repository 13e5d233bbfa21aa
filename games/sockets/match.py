"""The match socket."""

import logging
import time
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Self

from django.db import Error as DatabaseError
from django.db import IntegrityError
from django.utils import timezone, translation

from games import store
from games.frames import pushes
from games.frames.wording import worded
from games.models import Match
from games.realtime.limits import TokenBucket
from games.realtime.relay import Push
from games.realtime.threads import in_thread
from games.refusals import Refusal, RefusedError
from games.sockets import messages
from games.sockets.base import NOT_FOUND, SiteSocket
from games.sockets.pulse import PING_EXTENSION, RESTARTING

logger = logging.getLogger(__name__)

#: Players are pinged at every pulse from this long before the clock would act against one of them.
SOUNDED_FOR_SECONDS = 1.5


class MatchConsumer(SiteSocket):
    is_for_bots = True

    def __init__(self) -> None:
        super().__init__()
        self._allowance = TokenBucket(time.monotonic())
        self._is_flooding = False
        self._turn_to("")

    def _turn_to(self, match_id: str) -> None:
        self.match_id = match_id
        #: The player's id, if they had a seat when this socket came to the match.
        self._reader: int | None = None
        #: What is heard before the seat and the current state are known.
        self._held_back: list[Push] | None = []
        self.revision = -1
        self.version = 0
        self._deal_sent: str | None = None
        self._due: float | None = None

    @property
    def is_urgent(self) -> bool:
        # A socket that is still opening must hear of its own arrival, or it would read the match.
        return self._reader is not None or self._held_back is not None

    def beat(self) -> dict[str, object]:
        return {"type": "beat", "version": self.version}

    def sound_out(self, now: datetime) -> tuple[str, datetime] | None:
        if self._due is None or self._due - now.timestamp() > SOUNDED_FOR_SECONDS:
            return None
        # ASGI has no pings, so only the site's own server can offer one.
        ping = self.scope.get("extensions", {}).get(PING_EXTENSION)
        since = ping(now) if ping and self._reader else None
        return (self._connection.pk, since) if since and self._connection else None

    async def open(self) -> None:
        await self._attend(self.scope["url_route"]["kwargs"]["match_id"])

    async def _switch(self, match_id: str) -> None:
        if match_id != self.match_id:
            try:
                await self.withdraw()
                await self._attend(match_id)
            except Exception as error:
                # It is at neither match, and its client knows which one to reconnect to.
                await self.close(RESTARTING)
                # A process that was taken for dead can seat nobody until its next pulse.
                if not isinstance(error, IntegrityError):
                    raise

    async def _attend(self, match_id: str) -> None:
        self._turn_to(match_id)
        arrival, heard = await self.enter(match_id), self._held_back or []
        if arrival is not None:
            self._reader = self.user_id
        # Arriving at a seat pushes a state by itself.
        if arrival is None or all(_revision_of(push) < arrival for push in heard):
            try:
                await self._refresh(match_id, [self])
            except Match.DoesNotExist:
                await self.close(NOT_FOUND)
        heard, self._held_back = self._held_back or [], None
        # The latest first, since another process's push may be older than the client has seen.
        for push in sorted(heard, key=_revision_of, reverse=True):
            await self.hear(push)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        if not self._allowance.take(time.monotonic()):
            # One refusal for a whole flood, or refusing would be the way to load the server.
            if not self._is_flooding:
                await self._refuse(RefusedError(Refusal.TOO_FAST))
            self._is_flooding = True
            return
        self._is_flooding = False
        try:
            message = messages.read(text_data, self.match_id, self.user_id, timezone.now())
            if message.name == messages.SWITCH:
                await self._switch(messages.match_named_in(message))
            else:
                await in_thread(messages.handle, message, urgent=message.name == "move")
        except RefusedError as refusal:
            await self._refuse(refusal)
        except Exception:
            logger.exception("match=%s could not handle a message", self.match_id)
            await self._refuse(RefusedError(Refusal.UNAVAILABLE))
        else:
            if message.name == "move":
                # The game itself limits accepted moves, so no player can be too fast for us.
                self._allowance.pay_for_move()
        self._allowance.skip_to(time.monotonic())

    async def hear(self, push: Push) -> None:
        if push.get("match", self.match_id) != self.match_id:
            # It was on its way when the socket switched.
            return
        if self._held_back is not None:
            self._held_back.append(push)
        elif push["kind"] == "state":
            if push["revision"] > self.revision:
                await self._send_state(push)
        elif push["kind"] == "note":
            if self._reader in push["users"]:
                # A push is heard in its sender's task, and not in this socket's own.
                with translation.override(self.language):
                    frame = pushes.encode(worded(push["note"]))
                await self.send_frame(frame)
        else:
            await super().hear(push)

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        sent = [(socket, socket.match_id, socket.revision) for socket in sockets]
        stored = await in_thread(_revisions, {socket.match_id for socket in sockets})
        behind: dict[str, list[Self]] = {}
        for socket, match_id, revision_sent in sent:
            revision = stored.get(match_id, -1)
            if revision < revision_sent:
                # Only what is stored is ever sent, so a backup was restored, or the match deleted.
                await socket.close(RESTARTING)
            elif revision > socket.revision:
                behind.setdefault(match_id, []).append(socket)
        for match_id, audience in behind.items():
            try:
                await cls._refresh(match_id, audience)
            except DatabaseError:
                raise
            except Exception:
                logger.exception("match=%s could not be sent", match_id)

    @staticmethod
    async def _refresh(match_id: str, sockets: Sequence["MatchConsumer"]) -> None:
        push = await in_thread(_current_state, match_id)
        for socket in sockets:
            await socket.hear(push)

    async def _refuse(self, refusal: RefusedError) -> None:
        await self.send_refusal(refusal.reason, refusal.message)
        try:
            push = await in_thread(_current_state, self.match_id)
        except (DatabaseError, Match.DoesNotExist):
            # The next catch-up will send the state that is owed.
            self.revision = -1
            return
        if push["revision"] >= self.revision:
            await self._send_state(push)

    async def _send_state(self, push: Push) -> None:
        self.revision, self.version, self._due = push["revision"], push["version"], push["due"]
        if push["deal"] and push["deal"] != self._deal_sent:
            self._deal_sent = push["deal"]
            await self.send_frame(push["deal"])
        await self.send_frame(pushes.state_frame(push, self._reader))


def _current_state(match_id: str) -> Push:
    return pushes.state_push(store.load(match_id), timezone.now())


def _revisions(match_ids: Iterable[str]) -> dict[str, int]:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("pk", "revision"))


def _revision_of(push: Push) -> int:
    return int(push.get("revision", -1))
