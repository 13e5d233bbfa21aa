from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.blocks import block
from games.models import Match
from lobby.models import Table
from lobby.services import sweeps
from tests.support.matches import make_user
from tests.support.moderation import client_of

pytestmark = pytest.mark.django_db
ASKED = "ana challenges you to Draw"


@pytest.fixture
def ana():
    return make_user("ana")


@pytest.fixture
def ben():
    return make_user("ben")


def challenge(player, game="draw"):
    return client_of(player).post("/players/ben/challenge/", {"game": game, "clock": "30"})


def test_a_challenge_shows_on_any_page_and_starts_an_unrated_match(ana, ben):
    table, asked = challenge(ana).url, client_of(ben)
    assert ASKED in asked.get("/rules/duel/").text
    client_of(make_user()).post(f"{table}join/")
    assert not Match.objects.exists()
    asked.post(f"{table}join/")
    match = Match.objects.get()
    assert (match.game, match.rated, match.turn_seconds) == ("draw", False, 30)


def test_declining_tells_the_challenger_and_stays_on_the_site(ana, ben):
    table, asked = challenge(ana).url, client_of(ben)
    assert asked.post(f"{table}decline/", {"next": "//example.org/"}).url == "/"
    assert ASKED not in asked.get("/").text
    assert "declined" in client_of(ana).get(table).text


def test_a_block_withdraws_a_challenge_and_refuses_the_next(ana, ben):
    challenge(ana)
    block(ben, ana)
    challenge(ana)
    assert ASKED not in client_of(ben).get("/").text
    assert not Table.objects.filter(status="open").exists()


def test_a_challenge_lapses(ana, ben):
    challenge(ana)
    sweeps.sweep_tables(timezone.now() + timedelta(minutes=11))
    assert Table.objects.get().status == "cancelled"


def test_challenges_are_limited_and_are_for_two(ana, ben):
    assert challenge(ana, "partners").status_code == 400
    assert [challenge(ana).status_code for _ in range(4)] == [302, 302, 302, 429]
    assert Table.objects.filter(status="open").count() == 1
