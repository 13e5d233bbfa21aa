import json
import random

import pytest

from games.engine import GAMES, Tile, fair_deal, positions, replay
from games.frames.pushes import state_push
from games.models import Round
from games.queries import record_of
from tests.support.matches import new_match, play_randomly, user_at
from tests.support.playouts import hidden_tiles
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def proof(client, match, number):
    return client.get(f"/matches/{match.id}/deals/{number}/")


def test_the_deal_follows_from_the_commitments_sent_and_each_seats_first_seed(client):
    scene = Scene()
    sent = json.loads(state_push(scene.match, scene.now)["deal"])
    scene.ready(1, seed="11" * 16)
    scene.ready(1, seed="22" * 16)
    scene.ready(0)
    scene.resign(0)
    client.force_login(user_at(scene.match, 0))
    given = proof(client, scene.match, 1).json()
    assert (given["commitments"], given["seeds"]) == (sent["commitments"], ["", "11" * 16])
    opened = {opening["slot"]: opening["tile"] for opening in given["openings"]}
    order = fair_deal.dealing_order(given["commitments"], given["seeds"])
    assert [opened[slot] for slot in order[:7]] == scene.seen_by(0)["hand"]
    assert len(opened) == 7


@pytest.mark.parametrize("game", GAMES)
def test_each_rounds_proof_opens_exactly_what_the_asker_has_seen(client, game):
    match = play_randomly(new_match(game), random.Random(game))
    endings = [state for state in positions(record_of(match)) if state.round and state.turn is None]
    for seat in (None, match.people[0].index):
        if seat is not None:
            client.force_login(user_at(match, seat))
        for state in endings[:2] + endings[-1:]:
            openings = proof(client, match, state.round).json()["openings"]
            seen = set(match.rules.tiles(state.round)) - hidden_tiles(state, seat)
            assert sorted(Tile.parse(opening["tile"]) for opening in openings) == sorted(seen)


def test_there_is_no_proof_until_the_round_is_over(client):
    match = new_match("mexican-train")

    def statuses():
        return [proof(client, match, number).status_code for number in (0, 1, 2, 10**30)]

    assert statuses() == [404] * 4
    match = play_randomly(match, random.Random(0), until=lambda match: match.version == 20)
    assert statuses() == [404] * 4
    match = play_randomly(match, random.Random(0), until=lambda match: match.phase == "waiting")
    assert statuses() == [404, 200, 404, 404]


def test_no_push_or_page_holds_a_salt(client):
    scene = Scene("draw")
    client.force_login(user_at(scene.match, 0))
    sent = ""
    for step in (lambda: None, scene.deal, lambda: scene.resign(1)):
        step()
        sent += json.dumps(state_push(scene.match, scene.now))
        sent += client.get(scene.match.get_absolute_url()).text
    assert not any(slot.salt in sent for slot in Round.objects.get().slots)


def test_a_match_stored_without_commitments_still_opens_and_replays(client):
    match = Scene.from_case("duel: going out").match
    assert Round.objects.get().commitments == []
    assert client.get(match.get_absolute_url()).status_code == 200
    assert client.get(f"{match.get_absolute_url()}replay/").status_code == 200
    assert replay(record_of(match)).winners == (0,)
    assert proof(client, match, 1).status_code == 404
