"""A tournament's changes in the words of `docs/reference/protocol.md`, for programs."""

from games.frames import topics
from games.frames.pushes import encode
from games.realtime.threads import in_thread
from games.sockets.base import NOT_FOUND
from games.sockets.pages import PageSocket
from lobby.tournaments.models import Tournament


class TournamentConsumer(PageSocket):
    @property
    def _tournament_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["tournament_id"])

    async def open(self) -> None:
        topic = topics.of_tournament(self._tournament_id)
        await self.enter()
        await self.follow([topic])
        await self.tell(topic)

    async def tell(self, topic: str) -> None:
        revision = await in_thread(_revision_of, self._tournament_id)
        if revision is None:
            await self.close(NOT_FOUND)
        else:
            await self.send_frame(encode({"type": "tournament", "revision": revision}))


def _revision_of(tournament_id: str) -> int | None:
    return Tournament.objects.filter(pk=tournament_id).values_list("revision", flat=True).first()
