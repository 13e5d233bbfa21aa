"""The clock, leaving and going out, at the tables for two to four."""

import random

import pytest

from games.engine import GAMES, Record, replay
from games.models import Kind
from games.queries import record_of
from tests.support.matches import make_user, play_randomly, play_record, rule_case
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db

PAIRS = {"seats": 4, "pairs": True}


def table(game, kind=Kind.PRIVATE, **options):
    rules = GAMES[game].with_options(options)
    return Scene(rules, [make_user() for _ in range(rules.seats)], kind=kind)


@pytest.mark.parametrize("game", ["block", "fives-and-threes"])
def test_between_two_the_clock_lays_tiles_and_a_third_timeout_forfeits(game):
    scene = table(game, kind=Kind.PUBLIC).deal()
    opener = scene.match.state.turn
    scene.wait(15)
    assert (scene.moves, len(scene.match.state.board.laid)) == (["timeout"], 1)
    scene.wait(4 * 15)
    assert (scene.ending, scene.match.rated) == (("finished", "timeouts", opener), False)


@pytest.mark.parametrize(
    ("game", "options"),
    [("draw", {"seats": 3}), ("all-fives", PAIRS), ("block", {"style": "cut-throat"})],
)
def test_among_more_a_computer_takes_a_leavers_seat(game, options):
    scene = table(game, **options).deal()
    scene.leave(1)
    scene.wait(31)
    assert scene.match.is_live
    assert [player["stand_in"] for player in scene.seen_by(0)["players"][:3]] == [
        False,
        True,
        False,
    ]


def test_a_pair_that_walks_out_of_a_tournament_leaves_a_record_that_replays():
    scene = table("all-fives", kind=Kind.ARRANGED, **PAIRS).deal()
    scene.resign(1)
    scene.resign(3)
    assert scene.ending == ("finished", "resigned", 3)
    assert replay(Record.from_json(record_of(scene.match).to_json())).winners == (0, 2)


def test_the_server_passes_at_once_for_a_partner_who_is_out():
    record = rule_case("fives-and-threes: a partner who is out passes")
    scene, played = table(record.game, **record.options), record.rounds[0]
    last_tile = max(at for at, move in enumerate(played.moves) if str(move) != "pass")
    match = play_record(scene.match, record, stop_before=len(played.moves) - last_tile - 1)
    assert scene.moves[last_tile + 1 :] == ["pass"]
    assert match.state.hands[match.state.turn]
    match = play_randomly(match, random.Random(0))
    assert replay(record_of(match)) == match.state


def test_the_lead_is_ceded_once_and_the_partner_has_a_full_turn():
    record = rule_case("partners: the second round opens, with lead pair")
    scene = table(record.game, **record.options)
    play_record(scene.match, record, scene.now)
    scene.wait(10)
    scene.move(2, "cede")
    state = scene.seen_by(0)
    assert (state["turn"], state["remaining_ms"], len(state["legal"])) == (0, 15_000, 7)
    assert state["events"] == [{"seat": 2, "move": "cede"}]
