"""The sockets of pages away from the table. They call players, and say what has changed."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Self
from urllib.parse import parse_qs

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games import bot_limits
from games.frames import pushes, topics
from games.models import Kind, Seat
from games.realtime.relay import Push
from games.realtime.threads import in_thread
from games.sockets.pages import PageSocket
from lobby import bots, queries

#: A private match waits for its first deal for good, but calls its players only for this long.
CALLED_FOR = timedelta(seconds=20)
#: Another player's topic is not to be had, since it would tell when they do anything.
PUBLIC_TOPIC = re.compile(r"lobby|bots|(table|tournament|season)\.[A-Za-z0-9]{1,16}")
MOST_TOPICS = 4


class CallingSocket(PageSocket):
    """It tells its player of a match that is waiting for them."""

    def __init__(self) -> None:
        super().__init__()
        #: A bot can be awaited at several matches at once.
        self._called_to: deque[str] = deque(maxlen=2 * bot_limits.AT_ONCE)

    @property
    def own_topics(self) -> list[str]:
        return [topics.of_player(self.user_id)] if self.user_id else []

    async def hear(self, push: Push) -> None:
        if push["kind"] != "call":
            await super().hear(push)
        elif push["url"] not in self._called_to:
            self._called_to.append(push["url"])
            await self.send_frame(pushes.encode({"type": "match", "url": push["url"]}))

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        calls = await in_thread(_undealt_matches, {s.user_id for s in sockets if s.user_id})
        for socket in sockets:
            urls = calls.get(socket.user_id, [])
            for url in urls if socket.is_bot else urls[-1:]:
                await socket.hear({"kind": "call", "url": url})


class PageConsumer(CallingSocket):
    """The one socket that the site's own pages open."""

    async def open(self) -> None:
        asked = parse_qs(self.scope["query_string"].decode("latin-1"))
        names = list(filter(PUBLIC_TOPIC.fullmatch, asked.get("topic", [])))[:MOST_TOPICS]
        since = asked.get("since", [""])[0]
        # A hidden page only keeps its count of turns, so its player is still notified of things.
        await self.enter(is_present="hidden" not in asked)
        await self.follow(
            names + self.own_topics, int(since) if re.fullmatch("[0-9]{1,15}", since) else None
        )
        await self.catch_up([self])

    async def tell(self, topic: str) -> None:
        name = "player" if topic in self.own_topics else topic
        message = {"type": "changed", "topic": name, "revision": self.known[topic]}
        await self.send_frame(pushes.encode(message))


class LobbyConsumer(CallingSocket):
    """The same changes in the words of `docs/reference/protocol.md`, for programs."""

    is_for_bots = True

    def __init__(self) -> None:
        super().__init__()
        self._challenges: list[str] | None = None

    async def open(self) -> None:
        wants_tables = self.scope["query_string"] != b"personal"
        await self.enter()
        await self.follow([topics.LOBBY] * wants_tables + self.own_topics)
        await self.catch_up([self])
        await self._tell_of_challenges()
        if wants_tables:
            await self.tell(topics.LOBBY)

    async def tell(self, topic: str) -> None:
        if topic == topics.LOBBY:
            await self.send_frame(pushes.encode({"type": "tables"}))
        else:
            await self.send_frame(pushes.encode({"type": "notices"}))
            await self._tell_of_challenges()

    async def _tell_of_challenges(self) -> None:
        if self.user_id:
            asked = await in_thread(_challenges, self.user_id, self.is_bot)
            if asked != self._challenges:
                self._challenges = asked
                await self.send_frame(pushes.encode({"type": "challenges", "tables": asked}))


def _undealt_matches(user_ids: Collection[int]) -> dict[int | None, list[str]]:
    is_new = Q(match__kind=Kind.PRIVATE, match__created_at__gt=timezone.now() - CALLED_FOR)
    seats = Seat.objects.filter(
        Q(match__kind__in=(Kind.PUBLIC, Kind.ARRANGED)) | is_new,
        user__in=user_ids,
        level="",
        match__version=0,
        match__ended_at=None,
    )
    urls: dict[int | None, list[str]] = defaultdict(list)
    for user_id, match_id in seats.values_list("user", "match"):
        urls[user_id].append(reverse("games:match", args=[match_id]))
    return urls


def _challenges(user_id: int, is_bot: bool) -> list[str]:
    if is_bot:
        return bots.tables_that_want(User.objects.get(pk=user_id), timezone.now())
    waiting = queries.challenges(timezone.now()).filter(challenged=user_id)
    return list(waiting.order_by("created_at").values_list("pk", flat=True))
