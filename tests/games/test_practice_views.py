import json
import re

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.engine import GAMES, Tile
from games.models import Kind, Match
from games.services import endings
from tests.support.accounts import sign_in, sign_up
from tests.support.lapsing import A_DAY, neglect
from tests.support.matches import deal, make_guest, make_user, new_match, seconds, user_at

pytestmark = pytest.mark.django_db


def seat_at(client, url):
    return client.get(url).context["state"]["seat"]


@pytest.mark.parametrize("game", GAMES)
def test_a_visitor_starts_any_game_with_one_request_and_can_come_back(client, game):
    url = client.post(f"/play/{game}/").url
    match = Match.objects.get()
    assert (url, match.kind, match.rated) == (match.get_absolute_url(), "practice", False)
    assert (seat_at(client, url), seat_at(Client(), url)) == (0, None)
    assert url in client.get("/").text
    assert client.cookies["sessionid"]["max-age"] > 30 * 24 * 3600


def test_the_choices_reach_the_match(client):
    client.post("/play/all-fives/", {"level": "expert", "length": "standard"})
    client.post("/play/duel/", {"length": "anything", "clock": "off"})
    fives, duel = Match.objects.order_by("game")
    assert (fives.length, fives.seat_list[1].level) == ("standard", "expert")
    assert (duel.length, duel.clocked, duel.seat_list[1].level) == ("", False, "medium")


@pytest.mark.parametrize(
    ("path", "choices", "status"),
    [
        ("/play/chess/", {}, 404),
        ("/play/draw/", {"level": "god"}, 400),
        ("/play/draw/", {"length": "epic"}, 400),
    ],
)
def test_bad_choices_start_nothing(client, path, choices, status):
    assert client.post(path, choices).status_code == status
    assert (Match.objects.count(), User.objects.count()) == (0, 0)


def test_looking_around_makes_no_guest(client):
    for path, status in (("/", 200), ("/play/duel/", 405), ("/matches/nothing/", 404)):
        assert client.get(path).status_code == status
    assert not User.objects.exists()


@pytest.mark.parametrize(("keeps_cookies", "allowed"), [(True, 21), (False, 30)])
def test_starting_matches_is_rate_limited(client, settings, keeps_cookies, allowed):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"start_match_address": (30, 60)}
    for _ in range(allowed + 1):
        response = (client if keeps_cookies else Client()).post("/play/duel/")
    assert (response.status_code, Match.objects.count()) == (429, allowed)
    assert f"Try again in {response['Retry-After']} second" in response.text


def test_signing_up_keeps_a_guests_match(client):
    url = client.post("/play/draw/").url
    sign_up(client, "ada")
    assert user_at(Match.objects.get(), 0).username == "ada"
    assert seat_at(client, url) == 0


def test_a_guest_cannot_take_both_seats_by_signing_in_as_their_opponent(client):
    client.post("/play/duel/")
    account = make_user("ada")
    match = new_match(people=[User.objects.get(is_guest=True), account], kind=Kind.PRIVATE)
    sign_in(client, "ada")
    assert (account.seats.count(), account.seats.filter(match=match).count()) == (2, 1)


def test_the_page_holds_only_the_visitors_own_tiles(client):
    match = deal(new_match())
    assert not re.findall(r'"\d-\d"', client.get(match.get_absolute_url()).text)
    client.force_login(user_at(match, 1))
    named = re.findall(r'"\d-\d"', client.get(match.get_absolute_url()).text)
    assert {Tile.parse(json.loads(text)) for text in named} == set(match.state.hands[1])


def test_only_guests_old_matches_are_deleted():
    cutoff = timezone.now()
    old, new = cutoff - seconds(1), cutoff + 5 * A_DAY
    new_match(people=[make_guest()], kind=Kind.PRACTICE, now=old)
    kept = [
        new_match(people=[make_guest()], kind=Kind.PRACTICE, now=new),
        new_match(people=[make_user()], kind=Kind.PRACTICE, now=old),
        new_match(people=[make_guest(), make_user()], kind=Kind.PRIVATE, now=old),
    ]
    endings.abort_by_moderator(kept[-1].id, old)
    User.objects.update(date_joined=old)
    neglect(cutoff)
    assert set(Match.objects.all()) == set(kept)
    assert User.objects.count() == 4


@pytest.mark.parametrize(("typed", "target"), [("", 6), ("4", 4)])
def test_six_love_is_played_to_six_unless_a_target_is_typed(client, typed, target):
    client.post("/play/partners/", {"style": "dominican", "scoring": "six-love", "target": typed})
    assert Match.objects.get().rules.goals["quick"] == target
