import re
from unittest.mock import ANY

import pytest
from django.utils import timezone

from games.models import Kind
from tests.support.ladders import ban, beat, close, rated, void
from tests.support.matches import deal, make_user, new_match

pytestmark = pytest.mark.django_db
BOARD, ANN = "/api/v1/leaderboards/duel/", "/api/v1/players/ann/"


@pytest.fixture
def ann():
    return make_user("Ann", email="ann@example.com")


def test_the_games(client):
    games = client.get("/api/v1/games/").json()["results"]
    assert [(game["key"], game["seats"], game["rated"]) for game in games] == [
        ("duel", 2, True),
        ("draw", 2, True),
        ("all-fives", 2, True),
        ("block", 2, False),
        ("fives-and-threes", 2, False),
        ("mexican-train", 4, False),
        ("partners", 4, True),
    ]
    players = {game["key"]: " ".join(game["players"]) for game in games}
    assert (players["duel"], players["draw"], players["block"]) == ("2", "2 3 4 pairs", "2 3 4")


def test_a_leaderboard_row(client, ann):
    beat(ann, make_user())
    assert client.get(BOARD).json()["results"][0] == {
        "rank": 1,
        "username": "Ann",
        "rating": 1216,
        "provisional": True,
        "trophies": 30,
        "tier": "wood",
        "wins": 1,
        "losses": 0,
        "draws": 0,
    }


def test_following_next_walks_a_whole_ladder(client):
    for number, trophies in enumerate([90, 60, 60, 60, 0]):
        rated(f"p{number}", trophies=trophies, elo=1000 + number)
    url, rows = BOARD + "?ladder=trophies&page_size=2", []
    while url:
        page = client.get(url).json()
        assert page["count"] == 5
        assert bool(page["previous"]) == bool(rows)
        rows += [(row["rank"], row["username"]) for row in page["results"]]
        url = page["next"]
    assert rows == [(1, "p0"), (2, "p1"), (2, "p2"), (2, "p3"), (5, "p4")]


def test_a_player(client, ann):
    rated(user=ann, game="draw", trophies=2000)
    beat(make_user(), ann)
    player = client.get(ANN).json()
    duel, draw = player.pop("ratings")
    assert player.pop("bot") is False
    assert player == {"username": "Ann", "joined": ANY, "banned": False, "wins": 0, "losses": 1}
    assert (duel["game"], duel["rank"], duel["rating"], duel["peak"]) == ("duel", 2, 1184, 1200)
    assert (duel["trophies_to_next_tier"], draw["trophies_to_next_tier"]) == (150, None)
    ban(ann)
    player = client.get(ANN).json()
    assert (player["banned"], player["ratings"][0]["rank"]) == (True, None)


def test_the_rating_history_shows_a_void_as_a_new_line(client, ann):
    beat(ann, make_user(), "draw")
    void(beat(ann, make_user()).id, timezone.now())
    lines = client.get(ANN + "history/", {"game": "duel"}).json()["results"]
    assert [(line["kind"], line["rating_change"], line["rating"]) for line in lines] == [
        ("void", -16, 1200),
        ("result", 16, 1216),
    ]
    assert client.get(ANN + "history/").json()["count"] == 3


def test_matches_are_finished_rated_ones_even_for_their_player(client, ann):
    gone = make_user()
    match = beat(ann, gone)
    close(gone)
    beat(ann, make_user(), kind=Kind.PRIVATE)
    deal(new_match("duel", [ann, make_user()]))
    client.force_login(ann)
    assert client.get(ANN + "matches/").json()["results"] == [
        {
            "id": match.id,
            "game": "duel",
            "length": "",
            "ended_at": ANY,
            "end_reason": "resigned",
            "outcome": "win",
            "spared": False,
            "voided": False,
            "rating_change": 16,
            "trophies_change": 30,
            "opponents": [{"username": None, "rating": 1200}],
            "partners": [],
        }
    ]
    assert client.get(ANN + "matches/", {"game": "draw"}).json()["results"] == []


@pytest.mark.parametrize(
    ("url", "queries"), [(BOARD, 3), (ANN, 4), (ANN + "history/", 3), (ANN + "matches/", 5)]
)
def test_query_counts_and_no_email_or_tile(
    client, ann, django_assert_max_num_queries, url, queries
):
    for _ in range(3):
        beat(ann, make_user())
    client.force_login(ann)
    with django_assert_max_num_queries(queries):
        response = client.get(url)
    assert response.status_code == 200
    assert "example.com" not in response.text
    assert not re.search(r"\b[0-6]-[0-6]\b", response.text)
