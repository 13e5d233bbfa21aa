"""A match's socket as it opens and ends, on the test's own event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connections

from games import store
from games.frames import pushes
from games.models import Connection
from games.realtime import threads
from games.realtime.switchboard import Switchboard
from games.sockets import base
from games.sockets.consumer import MatchConsumer
from games.sockets.heartbeat import Heartbeat
from tests.support.matches import deal, new_match, reload, user_at
from tests.support.site import session_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def heartbeat(monkeypatch):
    heartbeat, executor = Heartbeat(), ThreadPoolExecutor(1)
    monkeypatch.setattr(base, "heartbeat", heartbeat)
    monkeypatch.setattr(threads, "_for_moves", executor)
    monkeypatch.setattr(threads, "_for_the_rest", executor)
    yield heartbeat
    executor.submit(connections.close_all).result()


async def open_socket(match, session):
    """The consumer's task, once it has sent its first frame."""
    scope = {
        "type": "websocket",
        "url_route": {"kwargs": {"match_id": match.id}},
        "headers": [],
        "cookies": {settings.SESSION_COOKIE_NAME: session},
    }
    inbox, outbox = asyncio.Queue(), asyncio.Queue()
    inbox.put_nowait({"type": "websocket.connect"})
    consumer = asyncio.create_task(MatchConsumer.as_asgi()(scope, inbox.get, outbox.put))
    while (await outbox.get())["type"] != "websocket.send":
        pass
    return consumer


def test_a_socket_that_daphne_cancels_stops_counting_as_present(heartbeat):
    match = deal(new_match())
    session = session_of(user_at(match, 0))

    async def connect_and_be_cancelled():
        await heartbeat._pulse()
        consumer = await open_socket(match, session)
        assert await threads.in_thread(Connection.objects.count) == 1
        consumer.cancel()
        await asyncio.wait([consumer])
        await heartbeat._pulse()
        await heartbeat._make_rounds()

    asyncio.run(connect_and_be_cancelled())
    assert not heartbeat.sockets
    assert not Connection.objects.exists()
    assert reload(match).seat_list[0].absent_since


def test_a_players_first_state_is_the_push_of_their_arrival(heartbeat, monkeypatch):
    match, switchboard, reads, load = deal(new_match()), Switchboard(), [], store.load
    session = session_of(user_at(match, 0))
    for module in (base, pushes):
        monkeypatch.setattr(module, "switchboard", switchboard)

    async def connect():
        switchboard.attach()
        await heartbeat._pulse()
        loop = asyncio.get_running_loop()

        def at_once(executor, job):
            # So that the loop finds the push and the end of the job together, as a busy one does.
            return asyncio.wrap_future(_finished(executor.submit(job)))

        monkeypatch.setattr(loop, "run_in_executor", at_once)
        monkeypatch.setattr(store, "load", lambda key: reads.append(key) or load(key))
        await open_socket(match, session)

    asyncio.run(connect())
    assert reads == []


def _finished(future):
    future.result()
    return future
