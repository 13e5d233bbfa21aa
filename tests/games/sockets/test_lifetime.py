"""A match's socket as it opens and ends, on the test's own event loop."""

import asyncio
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connections
from django.utils import timezone

from games import store
from games.frames import pushes
from games.models import Connection, Process
from games.realtime import limits, threads
from games.realtime.switchboard import Switchboard
from games.sockets import base
from games.sockets.match import MatchConsumer
from games.sockets.pulse import RESTARTING, Pulse
from tests.support.matches import deal, new_match, play_randomly, reload, user_at
from tests.support.site import session_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def pulse(monkeypatch):
    pulse, executor = Pulse(), ThreadPoolExecutor(1)
    monkeypatch.setattr(base, "pulse", pulse)
    monkeypatch.setattr(threads, "_for_moves", executor)
    monkeypatch.setattr(threads, "_for_the_rest", executor)
    yield pulse
    executor.submit(connections.close_all).result()


async def open_socket(match, session):
    """The consumer's task, once it has sent its first frame, and that frame."""
    scope = {
        "type": "websocket",
        "url_route": {"kwargs": {"match_id": match.id}},
        "headers": [],
        "cookies": {settings.SESSION_COOKIE_NAME: session},
    }
    inbox, outbox = asyncio.Queue(), asyncio.Queue()
    inbox.put_nowait({"type": "websocket.connect"})
    consumer = asyncio.create_task(MatchConsumer.as_asgi()(scope, inbox.get, outbox.put))
    while (sent := await outbox.get())["type"] != "websocket.send":
        pass
    return consumer, json.loads(sent["text"])


def accepted_socket(sent, user_id=None):
    """An open socket at no match yet. Its frames, and its closing, are added to `sent`."""

    async def note(message):
        sent.append(json.loads(message["text"]) if "text" in message else message)

    socket = MatchConsumer()
    socket.is_open, socket.base_send, socket.user_id = True, note, user_id
    return socket


def test_a_socket_that_daphne_cancels_stops_counting_as_present(pulse):
    match = deal(new_match())
    session = session_of(user_at(match, 0))

    async def connect_and_be_cancelled():
        await pulse._take()
        consumer, _ = await open_socket(match, session)
        assert await threads.in_thread(Connection.objects.count) == 1
        consumer.cancel()
        await asyncio.wait([consumer])
        await pulse._take()
        await pulse._check_sockets()

    asyncio.run(connect_and_be_cancelled())
    assert not pulse.sockets
    assert not Connection.objects.exists()
    assert reload(match).seat_list[0].absent_since


def test_a_players_first_state_is_the_push_of_their_arrival(pulse, monkeypatch):
    match, switchboard, reads, load = deal(new_match()), Switchboard(), [], store.load
    session = session_of(user_at(match, 0))
    for module in (base, pushes):
        monkeypatch.setattr(module, "switchboard", switchboard)

    async def connect():
        switchboard.attach()
        await pulse._take()
        loop = asyncio.get_running_loop()

        def at_once(executor, job):
            # So that the loop finds the push and the end of the job together, as a busy one does.
            return asyncio.wrap_future(_finished(executor.submit(job)))

        monkeypatch.setattr(loop, "run_in_executor", at_once)
        monkeypatch.setattr(store, "load", lambda key: reads.append(key) or load(key))
        await open_socket(match, session)

    asyncio.run(connect())
    assert reads == []


@pytest.mark.parametrize("is_seated", [True, False])
def test_a_late_push_never_takes_a_returning_client_back(pulse, monkeypatch, is_seated):
    match, switchboard = deal(new_match()), Switchboard()
    late = pushes.state_push(match, timezone.now())
    match = play_randomly(match, random.Random(1), until=lambda match: match.version == 3)
    session = session_of(user_at(match, 0)) if is_seated else ""
    for module in (base, pushes):
        monkeypatch.setattr(module, "switchboard", switchboard)
    listen = switchboard.listen

    def listen_as_it_comes(topic, listener, **options):
        listen(topic, listener, **options)
        switchboard.publish(topic, late)

    async def connect():
        switchboard.attach()
        await pulse._take()
        monkeypatch.setattr(switchboard, "listen", listen_as_it_comes)
        return await open_socket(match, session)

    assert asyncio.run(connect())[1]["version"] == 3


def test_a_push_that_was_on_its_way_is_dropped_after_a_switch(pulse):
    left, joined, sent = deal(new_match()), new_match(), []
    late = pushes.state_push(left, timezone.now()) | {"revision": 99}

    async def switch():
        socket = accepted_socket(sent)
        await socket.receive(json.dumps({"type": "switch", "match": joined.id}))
        await socket.hear(late)
        await socket.withdraw()

    asyncio.run(switch())
    assert [frame["id"] for frame in sent if frame["type"] == "state"] == [joined.id]


def test_each_accepted_move_earns_one_other_message(pulse, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    match, sent = deal(new_match()), []
    player, move = user_at(match, match.state.turn), match.rules.legal_moves(match.state)[0]
    stay = json.dumps({"type": "switch", "match": match.id})

    async def play():
        await pulse._take()
        socket = accepted_socket(sent, player.id)
        for _ in range(limits.MESSAGE_BURST - 1):
            await socket.receive(stay)
        await socket.receive(json.dumps({"type": "move", "version": 1, "move": str(move)}))
        refusals = []
        for _ in range(3):
            await socket.receive(stay)
            refusals.append([frame["reason"] for frame in sent if frame["type"] == "refused"])
        await socket.withdraw()
        return refusals

    assert asyncio.run(play()) == [[], [], ["too-fast"]]


def test_a_switch_in_a_process_that_was_taken_for_dead_asks_for_a_new_socket(pulse):
    joined, sent = new_match(), []

    async def switch():
        await pulse._take()
        await threads.in_thread(Process.objects.all().delete)
        socket = accepted_socket(sent, joined.seat_list[0].user_id)
        await socket._switch(joined.id)
        await socket.withdraw()

    asyncio.run(switch())
    assert sent == [{"type": "websocket.close", "code": RESTARTING}]
    assert reload(joined).seat_list[0].absent_since


def _finished(future):
    future.result()
    return future
