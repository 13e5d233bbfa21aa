"""What the release stored opens whole, and its matches play on."""

import json
import random
from datetime import datetime

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from games.engine import Record, replay
from games.models import Match
from ratings.models import RatingChange
from tests.released.database import RELEASED, rows_of
from tests.support.evidence import evidence_of
from tests.support.matches import make_user, play_randomly
from tests.support.moderation import client_of
from tests.support.scene import Scene

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("upgraded_database")]

NOW = datetime.fromisoformat(RELEASED["now"])


@pytest.fixture(autouse=True)
def _the_released_sites_key_and_time(settings, monkeypatch):
    settings.SECRET_KEY = RELEASED["secret_key"]
    monkeypatch.setattr(timezone, "now", lambda: NOW)


class StoredScene(Scene):
    """A match that was going on when the site stopped. Nobody has come back to it yet."""

    def __init__(self, match_id):
        self.now, self.woken, self.connections = NOW, [], {}
        self._match = apps.get_model("games.Match").objects.get(pk=match_id)


def browser_of(name):
    """With the cookie that the release gave it."""
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = RELEASED["sessions"][name]
    return client


def cut_down(now, then):
    """`now` without the keys that `then` lacked, since a later release may add some."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_down(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list):
        return [*map(cut_down, now, then), *now[len(then) :]]
    return now


def assert_as_released(now, then):
    assert cut_down(now, then) == then


@pytest.mark.parametrize("label", RELEASED["tables"])
def test_no_row_is_lost(label):
    model = apps.get_model(label)
    key = model._meta.pk.attname
    assert {row[key] for row in rows_of(label)} <= set(model.objects.values_list(key, flat=True))


def test_proofs_the_review_and_ratings_read_as_they_did():
    for url, answer in RELEASED["answers_to_cat"].items():
        assert_as_released(browser_of("cat").get(url).json(), answer)


def test_a_finished_match_replays_as_it_did():
    reviewed = RELEASED["reviewed"]
    assert browser_of("cat").get(f"/matches/{reviewed['id']}/replay/").status_code == 200
    states = browser_of("cat").get(f"/matches/{reviewed['id']}/replay/1/").json()["states"]
    assert len(states) == reviewed["states"]
    assert_as_released(states[-1], reviewed["last"])


def test_a_password_still_signs_in(client):
    client.post("/accounts/login/", {"login": "ann", "password": RELEASED["password"]})
    assertContains(client.get("/settings/"), "ann@example.com")


def test_the_trophies_that_voids_made_are_corrected_and_the_history_is_whole(client):
    history = client.get("/api/v1/players/ann/history/").json()["results"]
    kinds = ["correction", *["void"] * 4, *["result"] * 4]
    assert [line["kind"] for line in history] == kinds
    assert [line["trophies"] for line in history] == [0, 30, 30, 15, 0, 0, 0, 15, 30]
    call_command("check_ratings")


def test_a_match_that_was_voided_says_so():
    voids = RatingChange.objects.filter(kind="void").values_list("match_id", flat=True)
    assert {match.id for match in Match.objects.filter(voided=True)} == set(voids) != set()


def test_the_open_table_seats_a_friend():
    url = f"/tables/{RELEASED['open_table']}/"
    assert browser_of("host").get(url).status_code == 200
    started = client_of(make_user()).post(f"{url}join/")
    assert started.url.startswith("/matches/")
    assert browser_of("host").get(url).url == started.url


@pytest.mark.parametrize("game", RELEASED["live"])
def test_a_live_match_plays_on_to_its_end(game, tmp_path):
    live = RELEASED["live"][game]
    browser, url = browser_of(live["player"]), f"/matches/{live['id']}/"
    seat = live["state"]["seat"]
    scene = StoredScene(live["id"])

    scene.outage(600)
    for person in scene.match.people:
        scene.arrive(person.index)
    scene.wait(2)
    assert_as_released(browser.get(url).context["state"], live["state"])
    match = play_randomly(scene.match, random.Random(1), scene.now)

    assert match.phase == "finished"
    for number in range(1, match.state.round + 1):
        assert browser.get(f"{url}deals/{number}/").json()["openings"]
        last = browser.get(f"{url}replay/{number}/").json()["states"][-1]
    assert last["winners"] == list(match.state.winners)
    proof = tmp_path / "proof.json"
    proof.write_text(json.dumps(evidence_of(match, live["state"]["table"]["round"], seat)))
    call_command("verify-deal", str(proof))
    superuser = client_of(make_user(is_staff=True, is_superuser=True))
    record = superuser.get(f"/admin/games/match/{match.id}/record/").json()
    assert replay(Record.from_json(record)) == match.state
    if game in ("duel", "draw"):
        newest = browser.get(f"/api/v1/players/{live['player']}/history/").json()["results"][0]
        assert newest["match"] == match.id
    call_command("check_ratings")
