"""Two switchboards on one real Redis stand for two web processes."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from channels.layers import get_channel_layer
from redis import Redis as RedisClient

from games.realtime.directory import ROLL_CALL_SECONDS, SILENCE_SECONDS, Directory
from games.realtime.switchboard import Switchboard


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


@pytest.fixture
def published(settings, redis):
    """How many messages Redis has been given."""
    with RedisClient.from_url(redis.url) as server:
        layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer"}
        settings.CHANNEL_LAYERS = {"default": layer | {"CONFIG": {"hosts": [redis.url]}}}
        yield lambda: server.info("commandstats")["cmdstat_publish"]["calls"]


@asynccontextmanager
async def two_processes():
    here, there, heard = Switchboard(), Switchboard(), []
    here.attach()
    there.attach()
    there.listen("lobby", Ear(heard))
    # Until the other has subscribed, pushes are lost.
    await until(lambda: heard or here.publish("lobby", {"n": 0}))
    yield here, there
    await get_channel_layer().flush()


def test_a_burst_reaches_another_process_whole_and_in_few_messages(published):
    async def burst():
        async with two_processes() as (here, there):
            near, far, before = [], [], published()
            here.listen("match", Ear(near))
            there.listen("match", Ear(far))
            for number in range(300):
                here.publish("match", {"n": number})
            await until(lambda: len(far) == 300)
            return near, far, published() - before

    near, far, messages = asyncio.run(burst())
    assert near == far == [(True, number) for number in range(300)]
    assert messages < 10


def test_states_go_only_to_a_process_that_listens_which_then_gets_the_last(published, monkeypatch):
    monkeypatch.setattr(Directory, "is_complete", lambda self, now: True)

    async def play():
        async with two_processes() as (here, there):
            near, far, before = [], [], published()
            here.listen("match", Ear(near), has_states=True)
            for number in range(50):
                here.publish("match", {"kind": "state", "n": number})
                await until(lambda count=number + 1: len(near) == count)
            unheard = published() - before
            there.listen("match", Ear(far), has_states=True)
            await until(lambda: far)
            here.publish("match", {"kind": "state", "n": 50})
            await until(lambda: len(far) == 2)
            return unheard, far

    unheard, far = asyncio.run(play())
    assert unheard < 15
    assert far == [(True, 49), (True, 50)]


def test_the_directory_is_trusted_only_once_every_process_has_had_time_to_speak():
    directory = Directory()
    assert not directory.is_complete(0)
    directory.note("a", ["one"], True, 0)
    assert not directory.is_complete(ROLL_CALL_SECONDS)
    directory.note("a", ["one"], True, ROLL_CALL_SECONDS)
    assert directory.is_complete(2 * ROLL_CALL_SECONDS)
    cut_off = 2 * ROLL_CALL_SECONDS + SILENCE_SECONDS
    assert not directory.is_complete(cut_off)
    directory.note("b", [], True, cut_off)
    assert not directory.is_complete(cut_off + 1)
    assert directory.channels_for("one") == []


def test_a_roll_call_replaces_a_process_s_topics_and_an_announcement_adds_to_them():
    directory = Directory()
    directory.note("a", ["one"], True, 0)
    assert directory.note("a", ["one", "two"], False, 1) == {"two"}
    directory.note("b", ["two"], False, 1)
    assert [directory.channels_for(topic) for topic in ("one", "two")] == [["a"], ["a", "b"]]
    assert directory.note("a", ["three"], True, 2) == {"three"}
    assert [directory.channels_for(topic) for topic in ("one", "two")] == [[], ["b"]]
