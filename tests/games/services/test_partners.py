"""Leaving, the clock and rematches at a table of two pairs."""

import random

import pytest

from games.engine import GAMES
from games.models import Kind
from games.quick_forfeits import barred_opponents
from games.services.rematches import wish_rematch
from ratings.audit import find_drift
from ratings.models import Rating
from ratings.voiding import void_all
from tests.support.matches import make_user, play_randomly, reload
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def foursome(count=4, **options):
    return Scene(options.pop("rules", "partners"), [make_user() for _ in range(count)], **options)


def test_each_player_moves_by_their_own_k_from_the_sides_means():
    scene = foursome().deal()
    for seat, (elo, wins) in enumerate([(1400, 20), (1200, 0), (1200, 0), (1000, 20)]):
        Rating.objects.create(user_id=scene.user_id(seat), game="partners", elo=elo, wins=wins)
    scene.resign(0)
    # Side 0 has 1300 against 1100, so it was expected to score 0.76.
    assert [seat.elo_change for seat in scene.match.seat_list] == [-12, 24, 0, 12]


def test_a_forfeit_that_spared_a_partner_can_be_audited_and_voided():
    scene = foursome().deal()
    scene.leave(3)
    scene.wait(31)
    assert scene.ending == ("finished", "left", 3)
    assert find_drift() == []
    void_all([scene.match.id], scene.now)
    assert find_drift() == []
    assert set(Rating.objects.values_list("elo", "trophies")) == {(1200, 0)}


def test_a_partners_quick_forfeits_bar_only_the_one_who_made_them():
    people = [make_user() for _ in range(4)]
    for _ in range(5):
        scene = Scene("partners", people, keep_order=True).deal()
        scene.resign(0)
    assert barred_opponents(people[0], scene.now) == {people[1].pk, people[3].pk}
    assert barred_opponents(people[2], scene.now) == set()


@pytest.mark.parametrize(
    "options", [{"kind": Kind.PRIVATE}, {"rules": GAMES["partners"].with_options({"target": 50})}]
)
def test_in_an_unrated_match_a_computer_takes_the_seat(options):
    scene = foursome(**options).deal()
    scene.resign(1)
    assert (scene.match.rated, scene.match.is_live) == (False, True)
    assert scene.seen_by(0)["players"][1]["stand_in"]


def test_a_timeout_lays_a_tile_and_counts_towards_a_forfeit():
    scene = foursome().deal()
    opener = scene.match.state.turn
    scene.wait(15)
    state = scene.seen_by(opener)
    assert (scene.moves, state["table"]["laid"][0]["tile"]) == (["timeout"], "6-6")
    assert state["players"][opener]["timeouts"] == 1


@pytest.mark.parametrize("people", [2, 4])
def test_a_private_rematch_keeps_the_partners_and_the_rules(people):
    rules = GAMES["partners"].with_options({"style": "cuban", "target": 1})
    scene = foursome(people, rules=rules, kind=Kind.PRIVATE)
    match = scene.match
    for _ in range(4):
        match = play_randomly(match, random.Random(0), scene.now)
        for seat in match.people:
            wish_rematch(match.id, seat.user_id, True, scene.now)
        match = reload(reload(match).rematch)
        assert [seat.user for seat in match.seat_list] == [s.user for s in scene.match.seat_list]
        assert match.rules == rules
