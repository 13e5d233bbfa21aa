"""The lobby socket. It is open on the lobby's pages, and on every page of an account."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Self

from django.db.models import Count, Max, Q
from django.urls import reverse
from django.utils import timezone

from games.frames import pushes
from games.models import Kind, Seat
from games.queries import live_public_matches
from games.realtime.switchboard import Push
from games.realtime.threads import in_thread
from games.sockets.base import SiteSocket
from lobby import queries
from lobby.models import Place

#: A private match waits for its first deal for good, but calls its players only for this long.
CALLED_FOR = timedelta(seconds=20)


class LobbyConsumer(SiteSocket):
    def __init__(self) -> None:
        super().__init__()
        self._called_to: str | None = None
        self._shown: int | None = None
        self._challenges: list[str] | None = None

    @property
    def _wants_tables(self) -> bool:
        """Most pages need only what concerns their own player."""
        return bool(self.scope["query_string"] != b"personal")

    async def open(self) -> None:
        await self.enter(pushes.LOBBY_TOPIC if self._wants_tables else None)
        await self.catch_up([self])

    async def hear(self, push: Push) -> None:
        if push["kind"] in ("tables", "notices"):
            await self.send_frame(pushes.encode({"type": push["kind"]}))
        elif push["kind"] == "call":
            if push["url"] != self._called_to:
                self._called_to = push["url"]
                await self.send_frame(pushes.encode({"type": "match", "url": push["url"]}))
        else:
            await super().hear(push)

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        user_ids = {socket.user_id for socket in sockets if socket.user_id}
        calls = await in_thread(_undealt_matches, user_ids)
        challenges = await in_thread(_challenges, user_ids)
        watchers = [socket for socket in sockets if socket._wants_tables]
        fingerprint = await in_thread(_lobby_fingerprint) if watchers else None
        for socket in sockets:
            if url := calls.get(socket.user_id):
                await socket.hear({"kind": "call", "url": url})
            if socket.user_id and socket._challenges != (
                asked := challenges.get(socket.user_id, [])
            ):
                socket._challenges = asked
                await socket.send_frame(pushes.encode({"type": "challenges", "tables": asked}))
        for socket in watchers:
            if socket._shown != fingerprint:
                socket._shown = fingerprint
                await socket.hear({"kind": "tables"})


def _undealt_matches(user_ids: Collection[int]) -> dict[int | None, str]:
    is_new = Q(match__kind=Kind.PRIVATE, match__created_at__gt=timezone.now() - CALLED_FOR)
    seats = Seat.objects.filter(
        Q(match__kind__in=(Kind.PUBLIC, Kind.ARRANGED)) | is_new,
        user__in=user_ids,
        match__version=0,
        match__ended_at=None,
    )
    pairs = seats.values_list("user", "match")
    return {user_id: reverse("games:match", args=[match_id]) for user_id, match_id in pairs}


def _challenges(user_ids: Collection[int]) -> dict[int | None, list[str]]:
    asked: dict[int | None, list[str]] = {}
    waiting = queries.challenges(timezone.now()).filter(challenged__in=user_ids)
    for user_id, table_id in waiting.order_by("created_at").values_list("challenged", "pk"):
        asked.setdefault(user_id, []).append(table_id)
    return asked


def _lobby_fingerprint() -> int:
    """Changes whenever what the lobby shows does."""
    # Ids only ever rise, so these two change with any coming or going.
    places = tuple(Place.objects.aggregate(Count("pk"), Max("pk")).values())
    matches = frozenset(live_public_matches().values_list("pk", flat=True))
    return hash((places, matches, Seat.objects.filter(engaged=True).count()))
