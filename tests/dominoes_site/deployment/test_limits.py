"""The limits on sockets and pages, and who may open a socket at all."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from django.conf import settings
from django.templatetags.static import static
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.models import Kind
from games.realtime import limits
from tests.support.matches import deal, make_user, new_match, user_at
from tests.support.programs import wait_until
from tests.support.site import session_of


@pytest.fixture
def match(site):
    return deal(new_match(kind=Kind.PRIVATE, clocked=False))


def padded(size):
    message = json.dumps({"type": "hint"})
    return message + " " * (size - len(message))


def close_code(opened):
    with pytest.raises(ConnectionClosed) as closed:
        opened.next("never")
    return closed.value.rcvd.code


def first_frame(opened):
    return json.loads(opened.connection.recv(timeout=30))


def test_a_long_message_is_refused_and_a_huge_frame_closes_the_socket(site, match):
    with site.table(match, user_at(match, 0)) as table:
        table.connection.send(padded(limits.LARGEST_MESSAGE_BYTES))
        assert table.next("refused")["reason"] == "not-allowed"
        table.connection.send(padded(limits.LARGEST_MESSAGE_BYTES + 1))
        refusal = table.next("refused")
        assert refusal["reason"] == "malformed"
        assert str(limits.LARGEST_MESSAGE_BYTES) in refusal["message"]
        table.connection.send(padded(limits.LARGEST_FRAME_BYTES + 1))
        assert close_code(table) == 1009


@pytest.mark.parametrize(
    ("frame", "is_cut_off"),
    [
        pytest.param(b"\x88\x02\x03\xe9", True, id="caddy-stops"),
        pytest.param(b"\x88\x82\0\0\0\0\x03\xe9", True, id="caddy-passes-on-the-echo"),
        pytest.param(b"\x88\x80\0\0\0\0", False, id="page-closes"),
    ],
)
def test_a_proxy_that_says_going_away_has_cut_its_players_off(site, match, frame, is_cut_off):
    player = user_at(match, 0)
    with site.table(match, player) as table:
        table.next("state")
        table.connection.socket.sendall(frame)
        wait_until(lambda: not player.connections.exists(), "the socket to go")
    player.refresh_from_db()
    assert bool(player.cut_off_at) == is_cut_off


def test_a_flood_is_refused_and_play_goes_on_after_it(site, match):
    with site.table(match, user_at(match, match.state.turn)) as table:
        for _ in range(limits.MESSAGE_BURST * 10):
            table.send("nonsense")
        assert table.next("refused", lambda refusal: refusal["reason"] == "too-fast")["message"]

        def has_moved():
            table.move()
            return match.moves.exists()

        wait_until(has_moved, "a move to be taken")


def test_the_allowance_is_a_burst_and_then_a_steady_rate():
    bucket = limits.TokenBucket(0)
    assert sum(bucket.take(0) for _ in range(500)) == limits.MESSAGE_BURST
    assert sum(bucket.take(1) for _ in range(500)) == limits.MESSAGES_A_SECOND
    assert sum(bucket.take(1000) for _ in range(500)) == limits.MESSAGE_BURST


def test_an_account_has_so_many_sockets_even_if_they_open_together(site):
    player = make_user()
    session = session_of(player)
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        opening = [
            pool.submit(site.socket, "/ws/lobby/", session=session)
            for _ in range(limits.SOCKETS_A_PLAYER + 4)
        ]
        tabs = [stack.enter_context(tab.result()) for tab in opening]
        refused = [tab for tab in tabs if first_frame(tab).get("reason") == "too-fast"]
        assert [close_code(tab) for tab in refused] == [4429] * 4

    def has_room():
        with site.socket("/ws/lobby/", session=session) as tab:
            return first_frame(tab)["type"] != "refused"

    wait_until(has_room, "closed tabs to make room")


@pytest.mark.parametrize(
    "origin",
    [
        "http://127.0.0.1",
        "https://127.0.0.1:{}",
        "http://localhost:{}",
        "http://127.0.0.1:1",
        "null",
    ],
)
def test_a_socket_from_any_other_origin_is_refused(site, origin):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        site.socket("/ws/lobby/", origin=origin.format(site.port))


def test_a_visitor_cannot_claim_to_have_come_through_a_proxy(site):
    def status(number):
        claims = {"X-Forwarded-For": f"192.0.2.{number % 250}", "X-Forwarded-Proto": "https"}
        return browser.get("/api/v1/leaderboards/duel/", headers=claims).status_code

    with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as browser:
        assert 429 in map(status, range(250))


def test_slow_uploads_and_slow_readers_hold_up_no_page(site):
    upload = b"POST /lobby/find/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\nga"
    large = static("admin/js/vendor/jquery/jquery.js")
    download = f"GET {large} HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with ExitStack() as stack:
        for request in [upload, download.encode() * 2] * (settings.PAGE_THREADS + 1):
            slow = stack.enter_context(socket.socket())
            slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            slow.connect(("127.0.0.1", site.port))
            slow.sendall(request)
        assert slow.recv(12) == b"HTTP/1.1 200"
        assert httpx.get(site.url, trust_env=False, timeout=60).status_code == 200
