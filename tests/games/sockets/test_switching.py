"""A socket that goes on from one match to another."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from games.models import Connection
from tests.support.matches import deal, new_match, reload, user_at

pytestmark = pytest.mark.both_databases


def agree_to_a_rematch(*sockets):
    sockets[0].send("resign")
    for socket in sockets:
        socket.until(lambda state: state["rematch"])
        socket.send("rematch", want=True)
    urls = {
        socket.until(lambda s: s["rematch"] and s["rematch"]["url"])["rematch"]["url"]
        for socket in sockets
    }
    (url,) = urls
    return url.split("/")[2]


def test_players_and_a_spectator_play_on_through_rematches_on_the_same_sockets(site):
    match = deal(new_match())
    with (
        site.table(match, user_at(match, 0)) as first,
        site.table(match, user_at(match, 1)) as second,
        site.table(match) as spectator,
    ):
        for _ in range(3):
            ended, following = match, agree_to_a_rematch(first, second)
            for socket in (first, second, spectator):
                # Twice, as a page that is told twice would.
                socket.send("switch", match=following)
                socket.send("switch", match=following)
                assert socket.next("deal")["round"] == 1
                assert socket.next("state")["id"] == following
            first.send("ready")
            second.send("ready")
            states = [
                s.until(lambda s: s["phase"] == "playing") for s in (first, second, spectator)
            ]
            match = reload(ended).rematch
            assert [state["id"] for state in states] == [following] * 3
            for user, state in zip([first, second], states, strict=False):
                assert state["hand"] == [str(tile) for tile in match.state.hands[state["seat"]]]
                assert "refused" not in {json.loads(frame)["type"] for frame in user.frames}
            assert {states[0]["seat"], states[1]["seat"]} == {0, 1}
            assert (states[2]["seat"], states[2]["hand"]) == (None, [])
            assert all(seat.absent_since for seat in reload(ended).seat_list)
            assert Connection.objects.filter(match__venue=match.venue).count() == 2
            assert Connection.objects.filter(match=match).count() == 2


def test_a_seat_does_not_follow_its_socket_to_a_strangers_match(site):
    own, other = deal(new_match()), deal(new_match())
    with site.table(own, user_at(own, 0)) as socket:
        socket.until(lambda state: state["seat"] == 0)
        socket.send("switch", match=other.id)
        state = socket.until(lambda state: state["id"] == other.id)
        assert (state["seat"], state["hand"]) == (None, [])
        socket.send("resign")
        assert socket.next("refused")["reason"] == "not-seated"
        assert reload(own).seat_list[0].absent_since
    assert (reload(own).is_live, reload(other).is_live) == (True, True)


def test_a_bad_id_is_refused_and_a_match_that_is_not_there_closes_the_socket(site):
    match = deal(new_match())
    with site.table(match, user_at(match, 0)) as socket:
        for bad in (None, 7, "", "a\x00b", f"/matches/{match.id}/"):
            socket.send("switch", match=bad)
            assert socket.next("refused")["reason"] == "malformed"
            assert socket.next("state")["seat"] == 0
        socket.send("switch", match="NoSuchMatch1")
        with pytest.raises(ConnectionClosed) as closed:
            socket.next("refused")
    assert closed.value.rcvd.code == 4404
