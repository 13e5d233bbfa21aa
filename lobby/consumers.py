"""The lobby socket. It is open on the lobby's pages, and on every page of someone waiting."""

from collections.abc import Iterable, Sequence
from typing import Self

from django.db.models import Count, Max
from django.urls import reverse

from games.frames import pushes
from games.models import Seat
from games.queries import live_public_matches
from games.realtime.switchboard import Push
from games.realtime.threads import in_thread
from games.sockets.base import SiteSocket
from lobby.models import Place


class LobbyConsumer(SiteSocket):
    def __init__(self) -> None:
        super().__init__()
        self._called_to: str | None = None
        self._shown: int | None = None

    async def open(self) -> None:
        await self.enter(pushes.LOBBY_TOPIC)
        await self.catch_up([self])

    async def hear(self, push: Push) -> None:
        if push["kind"] == "tables":
            await self.send_frame(pushes.encode({"type": "tables"}))
        elif push["kind"] == "call":
            if push["url"] != self._called_to:
                self._called_to = push["url"]
                await self.send_frame(pushes.encode({"type": "match", "url": push["url"]}))
        else:
            await super().hear(push)

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        calls = await in_thread(_undealt_matches, [s.user_id for s in sockets if s.user_id])
        fingerprint = await in_thread(_lobby_fingerprint)
        for socket in sockets:
            if url := calls.get(socket.user_id):
                await socket.hear({"kind": "call", "url": url})
            if socket._shown != fingerprint:
                socket._shown = fingerprint
                await socket.hear({"kind": "tables"})


def _undealt_matches(user_ids: Iterable[int]) -> dict[int | None, str]:
    seats = Seat.objects.filter(user__in=user_ids, engaged=True, match__version=0)
    pairs = seats.values_list("user", "match")
    return {user_id: reverse("games:match", args=[match_id]) for user_id, match_id in pairs}


def _lobby_fingerprint() -> int:
    """Changes whenever what the lobby shows does."""
    # Ids only ever rise, so these two change with any coming or going.
    places = tuple(Place.objects.aggregate(Count("pk"), Max("pk")).values())
    matches = frozenset(live_public_matches().values_list("pk", flat=True))
    return hash((places, matches, Seat.objects.filter(engaged=True).count()))
