"""Four accounts find a rated match of Partners, and play it over real sockets."""

from contextlib import ExitStack

import httpx
import pytest
from django.test import Client

from games.models import Match
from ratings.audit import find_drift
from ratings.models import Rating
from tests.support.matches import make_user, reload
from tests.support.moderation import client_of

pytestmark = pytest.mark.both_databases


def find_a_match():
    """The match, and its players by seat."""
    people = [make_user() for _ in range(4)]
    for filled, person in enumerate(people, 1):
        client = client_of(person)
        url = client.post("/lobby/find/", {"game": "partners", "style": "cuban"}).url
        if filled < 4:
            page = client.get(url).text
            assert f"{filled} of 4 seats" in page
            assert "Start with computers" not in page
    match = reload(Match.objects.get(seats__user=people[0]))
    assert (match.rated, match.options) == (True, {})
    return match, [seat.user for seat in match.seat_list]


def play(site, match, players, until):
    with ExitStack() as stack:
        sockets = [stack.enter_context(site.table(match, player)) for player in players]
        version = 0
        while True:
            states = [one.until(lambda state, v=version: state["version"] >= v) for one in sockets]
            if states[0]["result"] or until(states[0], sockets):
                return sockets[0].until(lambda state: state["result"])
            version = states[0]["version"] + 1
            for socket, state in zip(sockets, states, strict=True):
                if state["phase"] == "waiting":
                    socket.send("ready")
                elif state["legal"]:
                    socket.move()


def standing(player):
    player.refresh_from_db()
    rating = Rating.objects.filter(user=player, game="partners").first() or Rating()
    return rating.elo, rating.trophies, player.wins, player.losses


def test_a_match_played_to_its_end_moves_all_four(site):
    match, players = find_a_match()
    state = play(site, match, players, until=lambda state, sockets: False)
    assert (state["result"]["reason"], state["sides"]) == ("score", [[0, 2], [1, 3]])
    assert state["winners"] in state["sides"]
    for seat, player in enumerate(players):
        won = seat in state["winners"]
        assert standing(player) == ((1216, 30, 1, 0) if won else (1184, 0, 0, 1))
    assert find_drift() == []

    api = f"{site.url}/api/v1"
    [played] = httpx.get(f"{api}/players/{players[0].username}/matches/").json()["results"]
    names = {key: [one["username"] for one in played[key]] for key in ("opponents", "partners")}
    assert names == {
        "opponents": [players[1].username, players[3].username],
        "partners": [players[2].username],
    }
    winner = players[state["winners"][0]].username
    for path in ("/api/v1/leaderboards/", "/leaderboards/", "/widgets/leaderboard/"):
        assert winner in Client().get(f"{path}partners/").text


def test_a_forfeit_costs_the_leaver_and_spares_their_partner(site):
    def resign(state, sockets):
        return len(state["events"]) == 5 and not sockets[1].send("resign")

    match, players = find_a_match()
    state = play(site, match, players, until=resign)
    assert (state["winners"], state["result"]) == ([0, 2], {"reason": "resigned", "seat": 1})
    assert [standing(player) for player in players] == [
        (1216, 30, 1, 0),
        (1184, 0, 0, 1),
        (1216, 30, 1, 0),
        (1200, 0, 0, 0),
    ]
    assert match.id in Client().get(players[3].get_absolute_url()).text
    assert find_drift() == []
