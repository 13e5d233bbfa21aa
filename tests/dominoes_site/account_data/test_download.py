import gzip
import json
import random
import re

import pytest
from asgiref.sync import async_to_sync
from pytest_django.asserts import assertContains

from accounts.blocks import block
from dominoes_site.account_data import export, views
from dominoes_site.moderation import actions
from games.catalogue import CATALOGUE
from games.engine import GAMES, positions, view_for
from games.history import own_matches
from games.queries import record_of
from tests.bergen.game import ENTRY as BERGEN
from tests.support.friends import befriend
from tests.support.matches import make_user, new_match, play_randomly, user_at
from tests.support.moderation import client_of, decision, make_report, resigned_match

# Each download starts a process.
pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def download(player):
    return client_of(player).post("/settings/download/")


def test_it_holds_what_is_theirs_and_nothing_of_other_peoples():
    ann, bob = make_user("ann", email="ann@example.com"), make_user("bob", email="b@example.org")
    client_of(ann).post("/settings/emblem/", {"picture": "cat", "colour": "teal"})
    match = resigned_match(ann, bob)
    block(ann, bob)
    befriend(ann, make_user("cat"))
    block(make_user("SECRET-blocker"), ann)
    make_report(ann, bob, "my words", match)
    about_her = make_report(make_user("SECRET-reporter"), ann, "SECRET")
    actions.close_report(make_report(bob, ann), False, decision("SECRET"))
    actions.ban(ann, None, decision("Stalling", make_user("SECRET-moderator")), about_her)
    actions.unban(ann, decision("SECRET"))

    response = download(ann)

    data = response.json()
    assert response["Content-Disposition"] == 'attachment; filename="dominoes-ann.json"'
    assert (data["account"]["email"], data["account"]["wins"]) == ("ann@example.com", 1)
    assert (data["account"]["picture"], data["account"]["colour"]) == ("cat", "teal")
    assert (data["ratings"][0]["elo"], data["rating_history"][0]["elo_change"]) == (1216, 16)
    assert [(one["id"], one["outcome"]) for one in data["matches"]] == [(match.id, "win")]
    assert [one["player"] for one in data["follows"] + data["followers"]] == ["cat", "cat"]
    assert [one["player"] for one in data["blocks"]] == ["bob"]
    assert [(one["about"], one["text"]) for one in data["reports"]] == [("bob", "my words")]
    done_to_her = [(one["kind"], one["reason"]) for one in data["moderation"]]
    assert done_to_her == [("ban", "Stalling"), ("unban", None)]
    for secret in ("SECRET", bob.email, ann.password):
        assert secret not in response.text


@pytest.mark.parametrize("game", ["duel", "draw", "all-fives", "mexican-train"])
@pytest.mark.parametrize("last_version", [0, 6, 80])
def test_it_holds_exactly_the_tiles_that_the_seat_saw(game, last_version):
    match = play_randomly(
        new_match(game), random.Random(1), until=lambda match: match.version >= last_version
    )
    seat = match.people[0].index
    seen = {}
    for state in list(positions(record_of(match)))[1:]:
        seen.setdefault(state.round, set()).update(map(str, view_for(state, seat).seen_tiles()))

    (exported,) = download(user_at(match, seat)).json()["matches"]

    def tiles(part):
        return set(re.findall(r'"(\d+-\d+)[@"]', json.dumps(part)))

    assert [tiles(played) for played in exported.pop("rounds")] == list(seen.values())
    assert not tiles(exported)


def test_it_needs_an_account_and_is_limited(client):
    assert client.post("/settings/download/").url.startswith("/accounts/login/")
    ann = make_user()
    assert [download(ann).status_code for _ in range(5)] == [200] * 5
    assertContains(download(ann), "Try again in 60 minutes", status_code=429)


@pytest.mark.parametrize("count", [0, 3])
def test_a_browser_gets_one_plain_file_whatever_it_holds(monkeypatch, count):
    monkeypatch.setattr(own_matches, "IDS_AT_A_TIME", 2)
    ann, bob = make_user(), make_user()
    ids = [resigned_match(ann, bob).id for _ in range(count)]
    make_report(ann, bob, words := '\n "matches": [é\u2028')
    response = client_of(ann).post("/settings/download/", headers={"Accept-Encoding": "gzip, br"})
    assert response["Content-Encoding"] == "gzip"
    text = gzip.decompress(response.content).decode()
    data = json.loads(text)
    assert text == json.dumps(data, indent=1)
    assert ([one["id"] for one in data["matches"]], data["reports"][0]["text"]) == (ids, words)


def test_a_large_file_is_unpacked_in_pieces_for_a_client_without_gzip(monkeypatch):
    async def read(response):
        return [piece async for piece in response]

    monkeypatch.setattr(views, "PIECE_BYTES", 100)
    pieces = async_to_sync(read)(download(make_user("ann")))
    assert max(map(len, pieces)) == 100
    assert json.loads(b"".join(pieces))["account"]["username"] == "ann"


def test_the_web_process_replays_nothing(monkeypatch):
    match = play_randomly(new_match("duel"), random.Random(1))
    monkeypatch.setattr(type(GAMES["duel"]), "apply", None)
    assert download(user_at(match, 0)).json()["matches"][0]["rounds"][0]["events"]


def test_downloads_cannot_take_every_page_thread(monkeypatch):
    answers = []

    def while_another_asks(player, now):
        answers.append(download(make_user()))
        return export.gzipped_export(player, now)

    monkeypatch.setattr(views, "gzipped_export", while_another_asks)
    answers.append(download(make_user()))
    assert [answer.status_code for answer in answers] == [429, 200, 200]
    assert answers[0]["Retry-After"] == "30"


def test_it_holds_a_match_of_a_game_that_an_app_has_added(monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.bergen.settings")
    monkeypatch.setitem(GAMES, BERGEN.key, BERGEN.rules)
    monkeypatch.setitem(CATALOGUE, BERGEN.key, BERGEN)
    match = play_randomly(new_match(BERGEN.key), random.Random(0))

    [kept] = download(user_at(match, 0)).json()["matches"]

    assert kept["rounds"][-1]["scores"] == list(match.state.scores)
