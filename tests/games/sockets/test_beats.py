import asyncio
import json
from types import SimpleNamespace

from games.sockets import base
from games.sockets.pulse import CHECK_SECONDS


class Recorded(base.SiteSocket):
    def __init__(self):
        super().__init__()
        self.is_open, self.types = True, []

    @classmethod
    async def catch_up(cls, sockets):
        pass

    async def send(self, text):
        self.types.append(json.loads(text)["type"])


def test_only_a_quiet_socket_is_sent_a_beat(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(base, "time", clock)
    busy, quiet = Recorded(), Recorded()

    now = 100
    asyncio.run(busy.send_frame('{"type": "state"}'))
    asyncio.run(Recorded.check_all([busy, quiet]))
    assert (busy.types, quiet.types) == (["state"], ["beat"])

    now += CHECK_SECONDS
    asyncio.run(Recorded.check_all([busy, quiet]))
    assert (busy.types, quiet.types) == (["state", "beat"], ["beat", "beat"])
