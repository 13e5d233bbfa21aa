"""The socket that tells a tournament's page when to fetch it again."""

from collections.abc import Collection, Sequence
from typing import Self

from games.frames.pushes import encode
from games.realtime.threads import in_thread
from games.sockets.base import NOT_FOUND, SiteSocket
from lobby.tournaments.models import Tournament


class TournamentConsumer(SiteSocket):
    """Nothing is pushed. The process's rounds notice changes, at a pace that pages can keep."""

    def __init__(self) -> None:
        super().__init__()
        self._told: int | None = None

    @property
    def _tournament_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["tournament_id"])

    async def open(self) -> None:
        await self.enter(None)
        await self.catch_up([self])

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        revisions = await in_thread(_revisions, {socket._tournament_id for socket in sockets})
        for socket in sockets:
            revision = revisions.get(socket._tournament_id)
            if revision is None:
                await socket.close(NOT_FOUND)
            elif revision != socket._told:
                socket._told = revision
                await socket.send_frame(encode({"type": "tournament", "revision": revision}))


def _revisions(ids: Collection[str]) -> dict[str, int]:
    return dict(Tournament.objects.filter(pk__in=ids).values_list("pk", "revision"))
