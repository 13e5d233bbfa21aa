import pytest

from games.engine import Record, RecordError, replay, rules_of
from tests.support.playouts import RULE_CASES


@pytest.mark.parametrize("name", [n for n, case in RULE_CASES.items() if case["expect"] != "error"])
def test_a_worked_record_reaches_its_answer(name):
    case = RULE_CASES[name]
    state = replay(Record.from_json(case["record"]))
    assert {
        "turn": state.turn,
        "legal": sorted(map(str, rules_of(state).legal_moves(state))),
        "scores": list(state.scores),
        "winners": None if state.winners is None else list(state.winners),
    } == case["expect"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("drawing with a playable tile", r"round 1, move 1 \(draw\): a playable tile must be"),
        ("passing with a playable tile", r"round 1, move 1 \(pass\): a playable tile must be"),
        ("a tile from the other hand", r"round 1, move 1 \(4-4\): the tile is not in the hand"),
        ("a tile twice in the set", "round 1: 3-0 is dealt twice"),
    ],
)
def test_a_worked_bad_record_is_refused_with_its_cause(name, message):
    with pytest.raises(RecordError, match=message):
        replay(Record.from_json(RULE_CASES[f"refused: {name}"]["record"]))
