"""How many play, and the finer options, as forms take them and pages tell them."""

import pytest
from django.urls import reverse
from django.utils import timezone

from games.catalogue import CATALOGUE
from games.engine import GAMES
from games.models import Match
from games.services import endings
from tests.support.matches import deal, make_user, reload
from tests.support.moderation import client_of

pytestmark = pytest.mark.django_db

CUT_THROAT = {"style": "cut-throat"}
IN_PAIRS = {"seats": 4, "pairs": True}


@pytest.mark.parametrize(
    ("game", "fields", "options", "seats"),
    [
        ("draw", {"players": ""}, {}, 2),
        ("draw", {"players": "2"}, {}, 2),
        ("draw", {"players": "3"}, {"seats": 3}, 3),
        ("all-fives", {"players": "pairs"}, IN_PAIRS, 4),
        ("fives-and-threes", {"seats": "4", "pairs": "true"}, IN_PAIRS, 4),
        ("draw", {"players": "3", "seats": "4"}, {"seats": 4}, 4),
        ("block", {"players": "", **CUT_THROAT}, CUT_THROAT, 3),
        ("block", {"players": "2", **CUT_THROAT}, {"seats": 2, **CUT_THROAT}, 2),
        ("mexican-train", {"players": "8"}, {"seats": 8}, 8),
        ("partners", {"players": "pairs"}, {}, 4),
        ("draw", {"first_lead": "any", "hand": "9"}, {"first_lead": "any", "hand": 9}, 2),
        (
            "block",
            {"scoring": "rounds", "lead": "rotate"},
            {"scoring": "rounds", "lead": "rotate"},
            2,
        ),
    ],
)
def test_the_fields_become_options(client, game, fields, options, seats):
    client.post(f"/play/{game}/", fields)
    match = Match.objects.get()
    assert (match.options, match.seats.count()) == (options, seats)


@pytest.mark.parametrize(
    ("game", "fields", "words"),
    [
        ("draw", {"players": "4", "hand": "8"}, "Tiles each (“hand”) can be 7 at most"),
        ("block", {"hand": "10", **CUT_THROAT}, "can be 9 at most"),
        ("draw", {"pairs": "true"}, "needs four players"),
        ("block", {"seats": "4", "pairs": "true"}, "Block has no option “pairs”"),
        ("block", {"players": "pairs"}, "not for that number of players"),
        ("duel", {"players": "3"}, "not for that number of players"),
    ],
)
def test_what_cannot_be_dealt_is_refused_with_the_reason(client, game, fields, words):
    response = client.post(f"/play/{game}/", fields)
    assert (response.status_code, Match.objects.count()) == (400, 0)
    assert words in response.text


def told(game, **options):
    words = CATALOGUE[game].in_words(GAMES[game].with_options(options), "quick")
    return {str(label): str(value) for label, value in words}


def test_the_rules_in_force_leave_out_what_the_rules_page_says():
    assert told("draw") == told("draw", seats=2) == {"Points to win": "100"}
    assert told("draw", **IN_PAIRS, lead="winner") == {
        "Players": "2 v 2",
        "Tiles each": "5",
        "Later rounds are led by": "The last winner",
        "Points to win": "100",
    }
    spelt_out = {"Players": "3", "Tiles each": "9", "Points to win": "6"}
    assert told("block", **CUT_THROAT).items() >= spelt_out.items()


@pytest.mark.parametrize(
    ("options", "style", "length"),
    [
        ({"seats": 4}, "Classic", "100 points"),
        ({"seats": 4, **CUT_THROAT}, "Cut-throat", "6 points"),
        ({"scoring": "rounds"}, "Classic, changed", "6 points"),
    ],
)
def test_a_style_and_a_length_are_named_truly(options, style, length):
    entry, rules = CATALOGUE["block"], GAMES["block"].with_options(options)
    assert entry.style_name(rules, "standard") == style
    assert entry.length_name(rules, "standard") == length


def test_a_blank_field_says_what_it_stands_for(client):
    page = client.get("/").text
    for words in ("Any tile (usual)", "Usually 61 or 121", "Usually 5 or 7", "As the style has it"):
        assert words in page


def test_lists_tell_one_table_of_a_game_from_another():
    player = make_user()
    own = client_of(player)
    own.post("/play/block/", CUT_THROAT)
    assert "Cut-throat · 3 players · " in own.get("/").text
    for fields in ({}, {"players": "4"}, {"players": "4", "lead": "winner"}, {"players": "pairs"}):
        match = reload(Match.objects.get(pk=own.post("/play/draw/", fields).url.split("/")[2]))
        endings.resign(deal(match).id, player.pk, timezone.now())
    profile = own.get(player.get_absolute_url())
    record = [(row.seating.key, row.tallies[1]) for row in profile.context["practice"]]
    assert record == [("2", (0, 1)), ("4", (0, 2)), ("pairs", (0, 1))]
    assert "Draw Dominoes (4 players)" in profile.text
    assert "Draw Dominoes · 2 v 2 · 100 points" in profile.text


def test_a_moderator_sees_how_many_played_and_by_what_rules(client, admin_client):
    client.post("/play/fives-and-threes/", {"players": "pairs"})
    page = admin_client.get(reverse("admin:games_match_change", args=[Match.objects.get().pk]))
    assert "Players: 2 v 2; Tiles each: 6; Points to win: 61" in page.text
