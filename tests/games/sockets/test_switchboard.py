"""Two switchboards on one real Redis stand for two web processes."""

import asyncio

from channels.layers import get_channel_layer

from games.realtime.switchboard import Switchboard
from tests.support.programs import Redis


class Ear:
    def __init__(self, heard, is_urgent=True):
        self.heard, self.is_urgent = heard, is_urgent

    async def hear(self, push):
        self.heard.append((self.is_urgent, push["n"]))


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


def test_players_hear_a_push_before_any_spectator():
    async def push_once():
        board, heard = Switchboard(), []
        board.attach()
        for is_urgent in [False] * 20 + [True, True] + [False] * 20:
            board.listen("match", Ear(heard, is_urgent))
        board.publish("match", {"n": 1})
        await until(lambda: len(heard) == 42)
        return heard

    assert asyncio.run(push_once())[:3] == [(True, 1), (True, 1), (False, 1)]


def test_a_burst_reaches_another_process_whole_and_in_few_messages(settings, monkeypatch):
    async def burst():
        here, there, near, far, sent = Switchboard(), Switchboard(), [], [], []
        forward = here._forward
        monkeypatch.setattr(here, "_forward", lambda batch: sent.append(batch) or forward(batch))
        for board, heard in ((here, near), (there, far)):
            board.attach()
            board.listen("match", Ear(heard))
        # Until the other has subscribed, pushes are lost.
        await until(lambda: far or here.publish("match", {"n": 0}))
        sent.clear()
        for number in range(1, 301):
            here.publish("match", {"n": number})
        await until(lambda: (True, 300) in far)
        await get_channel_layer().flush()
        return [[n for _, n in heard if n] for heard in (near, far)], len(sent)

    with Redis() as redis:
        layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer"}
        settings.CHANNEL_LAYERS = {"default": layer | {"CONFIG": {"hosts": [redis.url]}}}
        heard, messages = asyncio.run(burst())
    assert heard == [list(range(1, 301))] * 2
    assert messages <= 2
