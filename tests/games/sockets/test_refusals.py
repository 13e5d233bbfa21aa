"""A bad message gets a clear refusal and a fresh state, changes nothing and closes nothing."""

import json

import httpx
import pytest
from django.conf import settings
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts.models import Block
from games.models import Kind, Match
from tests.support.matches import deal, make_user, new_match, reload, user_at
from tests.support.programs import wait_until
from tests.support.site import session_of

pytestmark = pytest.mark.both_databases

MALFORMED = [
    "",
    "not json",
    "[]",
    "[" * 1000,
    b"\x00\x01",
    '{"type": ["move"]}',
    '{"type": "websocket.disconnect"}',
    '{"type": "move"}',
    '{"type": "move", "version": true, "move": "draw"}',
    '{"type": "move", "version": "1", "move": "draw"}',
    '{"type": "move", "version": 1, "move": 64}',
    '{"type": "move", "version": 1, "move": "6-4@sideways"}',
    '{"type": "move", "version": 1, "move": "\\ud800\\u0000"}',
    '{"type": "move", "version": 1, "move": "timeout"}',
    '{"type": "ready", "round": "one"}',
    '{"type": "ready", "seed": "abc"}',
    '{"type": "ready", "seed": 5}',
    json.dumps({"type": "ready", "seed": "a" * 32 + "\n"}),
    '{"type": "say", "phrase": "<b>anything</b>"}',
    '{"type": "rematch", "want": "yes"}',
    json.dumps({"type": "resign", "padding": "x" * 5000}),
]


@pytest.fixture
def match(site):
    return deal(new_match(kind=Kind.PRIVATE, clocked=False))


def refusal(socket):
    refused = socket.next("refused")
    assert refused["message"]
    socket.next("state")
    return refused["reason"]


def test_malformed_messages_leave_the_socket_open(site, match):
    with site.table(match, user_at(match, match.state.turn)) as socket:
        for frame in MALFORMED:
            socket.connection.send(frame)
            assert refusal(socket) == "malformed", frame
        assert socket.state["version"] == 1
        socket.move()
        assert socket.next("state", lambda state: state["version"] == 2)


def test_a_double_submit_and_a_stale_tab_play_once(site, match):
    player = user_at(match, match.state.turn)
    with site.table(match, player) as tab, site.table(match, player) as stale_tab:
        tab.next("state")
        stale_tab.next("state")
        tab.move()
        tab.move()
        assert refusal(tab) == "stale"
        stale_tab.move(stale_tab.state["legal"][1])
        assert refusal(stale_tab) == "stale"
    assert match.moves.count() == 1


def test_only_the_seat_on_turn_can_move(site, match):
    move = str(match.rules.legal_moves(match.state)[0])
    for player, reason in (
        (user_at(match, 1 - match.state.turn), "not-your-turn"),
        (make_user(), "not-seated"),
        (None, "not-seated"),
    ):
        with site.table(match, player) as socket:
            assert socket.next("state")["legal"] == []
            socket.move(move)
            assert refusal(socket) == reason
    assert not match.moves.exists()


def test_a_spectator_can_do_nothing(site, match):
    with site.table(match, make_user()) as socket:
        assert (socket.next("state")["seat"], socket.state["hand"]) == (None, [])
        fields = {"want": True, "phrase": "hello", "pace": "fast"}
        for name in ("ready", "resign", "reclaim", "hint", "pace", "rematch", "say"):
            socket.send(name, **fields)
            assert refusal(socket) == "not-seated"
    assert reload(match).revision == match.revision


def test_phrases_reach_the_table_but_not_too_often(site, match):
    with (
        site.table(match, user_at(match, 0)) as first,
        site.table(match, user_at(match, 1)) as second,
    ):
        second.next("state")
        first.send("say", phrase="good-luck")
        first.send("say", phrase="oops")
        assert refusal(first) == "too-fast"
        said = second.next("said")
    assert (said["seat"], said["message"]) == (0, "Good luck!")


def test_a_blocked_players_phrases_do_not_arrive(site, match):
    blocker, pest = user_at(match, 0), user_at(match, 1)
    Block.objects.create(blocker=blocker, blocked=pest)
    with site.table(match, blocker) as first, site.table(match, pest) as second:
        first.next("state")
        second.send("say", phrase="oops")
        second.next("said")
        second.send("resign")
        first.until(lambda state: state["result"])
    assert not any('"said"' in frame for frame in first.frames)


def test_signing_out_closes_that_sessions_socket_alone(site, match):
    player = user_at(match, 0)
    session = session_of(player)
    with site.table(match, session=session) as leaving, site.table(match, player) as staying:
        leaving.next("state")
        with httpx.Client(base_url=site.url, trust_env=False) as browser:
            browser.cookies[settings.SESSION_COOKIE_NAME] = session
            token = browser.get("/accounts/logout/").cookies["csrftoken"]
            browser.post("/accounts/logout/", data={"csrfmiddlewaretoken": token})
        with pytest.raises(ConnectionClosed) as closed:
            leaving.next("never")
        assert closed.value.rcvd.code == 4401
        staying.send("hint")
        assert refusal(staying) == "not-allowed"


def test_an_unknown_match_closes_with_its_own_code(site):
    with site.socket("/ws/matches/nothing/") as socket, pytest.raises(ConnectionClosed) as closed:
        socket.next("state")
    assert closed.value.rcvd.code == 4404


def test_the_clock_acts_with_nobody_connected(site):
    match = deal(new_match())

    def timed_out():
        # Brings the deadline forward, again if a busy machine made the site look down.
        now = timezone.now()
        waiting = Match.objects.filter(pk=match.pk, version=1, deadline__gt=now)
        waiting.update(wait_began_at=now, deadline=now, due_at=now, interrupted=False)
        return match.moves.exists()

    wait_until(timed_out, "the timeout")
    assert match.moves.get().text == "timeout"
