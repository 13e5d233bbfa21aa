"""Whole matches over real sockets."""

import re

import pytest

from games import store
from games.engine import Tile, positions, replay
from games.models import Kind
from games.queries import record_of
from ratings.models import Rating
from tests.support.matches import make_guest, new_match, user_at
from tests.support.playouts import hidden_tiles

pytestmark = pytest.mark.both_databases


def play_out(sockets):
    """Play first legal moves, and get ready for every round, until the match is over."""
    version = 0
    while True:
        states = [socket.until(lambda s, v=version: s["version"] >= v) for socket in sockets]
        version = max(state["version"] for state in states)
        if states[0]["winners"] is not None:
            return states[0]
        for socket, state in zip(sockets, states, strict=True):
            if state["phase"] == "waiting":
                socket.send("ready", round=state["round"])
            elif state["legal"]:
                socket.move()
        version += 1


@pytest.mark.parametrize("game", ["duel", "all-fives"])
def test_two_people_play_to_a_rated_result_and_nobody_is_sent_a_hidden_tile(site, game):
    match = new_match(game)
    with (
        site.table(match, user_at(match, 0)) as first,
        site.table(match, user_at(match, 1)) as second,
        site.table(match) as spectator,
    ):
        result = play_out([first, second])
        spectator.until(lambda state: state["phase"] == "finished")

    record = record_of(store.load(match.id))
    assert list(replay(record).winners) == result["winners"]
    ratings = Rating.objects.filter(user__seats__match=match)
    assert [(rating.game, rating.played) for rating in ratings] == [(game, 1)] * 2

    by_version = list(positions(record))
    for seat, socket in ((0, first), (1, second), (None, spectator)):
        version = 0
        for frame in socket.frames:
            if found := re.search(r'"version":(\d+)', frame):
                version = int(found[1])
            named = set(map(Tile.parse, re.findall(r'"(\d+-\d+)["@]', frame)))
            assert named.isdisjoint(hidden_tiles(by_version[version], seat))
        assert version == len(by_version) - 1


def test_a_guest_plays_the_computer_with_a_hint_on_every_turn(site):
    guest = make_guest()
    match = new_match("duel", [guest], kind=Kind.PRACTICE)
    with site.table(match, guest) as socket:
        socket.send("pace", pace="fast")
        socket.send("ready")
        while (state := socket.next("state", lambda s: s["legal"] or s["result"]))["legal"]:
            socket.send("hint")
            hint = socket.next("hint")
            assert hint["move"] in state["legal"]
            assert hint["message"]
            socket.move(hint["move"])
    assert state["phase"] == "finished"
    assert not Rating.objects.filter(user=guest).exists()
