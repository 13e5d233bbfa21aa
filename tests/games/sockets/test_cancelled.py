import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connections

from games.models import Connection
from games.realtime import threads
from games.sockets import base
from games.sockets.consumer import MatchConsumer
from games.sockets.heartbeat import Heartbeat
from tests.support.matches import deal, new_match, reload, user_at
from tests.support.site import session_of


@pytest.mark.django_db(transaction=True)
def test_a_socket_that_daphne_cancels_stops_counting_as_present(monkeypatch):
    match, heartbeat, executor = deal(new_match()), Heartbeat(), ThreadPoolExecutor(1)
    monkeypatch.setattr(base, "heartbeat", heartbeat)
    monkeypatch.setattr(threads, "_for_moves", executor)
    monkeypatch.setattr(threads, "_for_the_rest", executor)
    scope = {
        "type": "websocket",
        "url_route": {"kwargs": {"match_id": match.id}},
        "headers": [],
        "cookies": {settings.SESSION_COOKIE_NAME: session_of(user_at(match, 0))},
    }

    async def connect_and_be_cancelled():
        inbox, outbox = asyncio.Queue(), asyncio.Queue()
        await heartbeat._pulse()
        inbox.put_nowait({"type": "websocket.connect"})
        consumer = asyncio.create_task(MatchConsumer.as_asgi()(scope, inbox.get, outbox.put))
        while (await outbox.get())["type"] != "websocket.send":
            pass
        assert await threads.in_thread(Connection.objects.count) == 1
        consumer.cancel()
        await asyncio.wait([consumer])
        await heartbeat._pulse()
        await heartbeat._make_rounds()

    asyncio.run(connect_and_be_cancelled())
    executor.submit(connections.close_all).result()
    assert not heartbeat.sockets
    assert not Connection.objects.exists()
    assert reload(match).seat_list[0].absent_since
