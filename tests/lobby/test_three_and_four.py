"""Tables and tournaments of the games whose number of players is a choice."""

import random

import pytest
from django.test import Client

from games.engine import GAMES
from games.models import Match
from lobby.models import Table
from lobby.tournaments.models import Pairing, Tournament
from tests.support.matches import deal, make_user, play_randomly, reload
from tests.support.moderation import client_of
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db


def gather(host, game, *friends, **fields):
    fields = {"game": game, "start": "group", "clock": "off", "name": "Ana"} | fields
    table = host.post("/lobby/invite/", fields).url
    for name in friends:
        Client().post(f"{table}join/", {"name": name})
    return table


def names(match):
    return [seat.level or seat.user.guest_name for seat in reload(match).seat_list]


@pytest.mark.parametrize(
    ("fields", "waits"),
    [
        ({}, False),
        ({"players": "3"}, True),
        ({"style": "cut-throat"}, True),
        ({"start": "host"}, True),
    ],
)
def test_a_table_waits_for_its_host_by_the_number_that_was_chosen(client, fields, waits):
    gather(client, "block", **fields)
    assert Table.objects.get().waits_for_host == waits


def test_a_table_grows_to_pairs_and_plays_on_with_three(client):
    table = gather(client, "all-fives")
    client.post(f"{table}rules/", {"players": "pairs", "target": 5, "clock": "off"})
    for name, seat in (("Bo", 2), ("Cy", 3)):
        Client().post(f"{table}join/", {"name": name, "seat": seat})
    client.post(f"{table}seats/1/", {"level": "easy"})
    assert not Match.objects.exists()
    client.post(f"{table}start/")
    first = Match.objects.get()
    assert names(first) == ["Ana", "easy", "Bo", "Cy"]
    winners = play_randomly(reload(first), random.Random(1)).state.winners
    assert winners in ((0, 2), (1, 3))

    client.post(f"{table}join/")
    refused = client.post(f"{table}rules/", {"players": "2", "clock": "off"}, follow=True)
    assert "More people are here" in refused.text
    client.post(f"{table}rules/", {"players": "3", "clock": "off"})
    client.post(f"{table}start/")
    second = reload(Match.objects.get(ended_at=None))
    assert (second.options, names(second)) == ({"seats": 3}, ["Ana", "Cy", "Bo"])
    wins = [seat.series_wins for seat in second.seat_list]
    assert wins == ([1, 0, 1] if 0 in winners else [0, 1, 0])


@pytest.mark.parametrize(("game", "rated"), [("draw", True), ("block", False)])
def test_find_a_match_seats_two_whatever_else_its_form_holds(game, rated):
    for _ in range(2):
        client_of(make_user()).post("/lobby/find/", {"game": game, "players": "4", "hand": "5"})
    match = Match.objects.get()
    assert (match.options, match.rated, match.seats.count()) == ({}, rated, 2)


@pytest.mark.parametrize(
    ("fields", "status"),
    [({}, 302), ({"players": "3"}, 400), ({"style": "cut-throat"}, 400)],
)
def test_a_challenge_is_for_two(fields, status):
    path = f"{make_user().get_absolute_url()}challenge/"
    assert client_of(make_user()).post(path, {"game": "block"} | fields).status_code == status


@pytest.mark.parametrize(
    ("game", "fields", "side_size"),
    [
        ("fives-and-threes", {"players": "pairs"}, 2),
        ("draw", {"seats": "4", "pairs": "true"}, 2),
        ("block", {"style": "cut-throat", "players": "2"}, 1),
        ("block", {"style": "cut-throat"}, None),
        ("draw", {"seats": "3"}, None),
        ("all-fives", {"players": "4"}, None),
    ],
)
def test_a_tournament_needs_two_sides(game, fields, side_size):
    fields = {"name": "Friday", "game": game} | fields
    response = client_of(make_user()).post("/tournaments/new/", fields)
    if side_size:
        assert Tournament.objects.get().side_size == side_size
    else:
        assert (response.status_code, Tournament.objects.count()) == (400, 0)
        assert "between two sides" in response.text


def test_a_tournament_in_pairs_is_played_scored_and_downloaded():
    rules = GAMES["fives-and-threes"].with_options({"seats": 4, "pairs": True, "target": 9})
    evening = Evening(8, rules, rounds=1).start()
    played, left = (reload(pairing.match) for pairing in Pairing.objects.all())
    played = play_randomly(deal(played, evening.now), evening.rng, evening.now)
    leaver = left.seat_list[0].user
    evening.lose(leaver)
    evening.tend()
    assert evening.tournament.is_over
    winner, partner = (played.seat_list[seat].user for seat in played.state.winners)
    assert set(evening.side(winner).players) == {winner, partner}
    assert (evening.points(winner), evening.points(leaver)) == (1, 0)
    heading, first, *_ = Client().get(f"{evening.url}standings.csv").text.splitlines()
    assert "Player,Partner" in heading
    rank, *pair, _, _, difference, _, _ = first.split(",")
    assert (rank, set(pair)) == ("1", {winner.username, partner.username})
    assert int(difference) == 9 - min(played.state.scores)
