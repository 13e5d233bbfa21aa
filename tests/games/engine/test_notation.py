import pytest

from games.engine import Move, NotationError, Record, RecordError, replay
from tests.support.playouts import RULE_CASES


@pytest.mark.parametrize(
    "text", ["6-4", "6-4@left", "12-3@2", "0-0@mexican", "draw", "stop", "timeout"]
)
def test_a_move_round_trips(text):
    assert str(Move.parse(text)) == text


def test_a_tile_is_read_either_way_round():
    assert str(Move.parse("3-12@up")) == "12-3@up"


@pytest.mark.parametrize(
    "text", ["", "6", "6-4@", "6-4@8", "13-1", "06-4", "٦-٤", "6-4@left@up", " 6-4", "Draw", "-1-2"]
)
def test_other_text_is_malformed(text):
    with pytest.raises(NotationError):
        Move.parse(text)


OPEN = RULE_CASES["duel: a drawn tile that fits must be played"]["record"]
OVER = RULE_CASES["duel: going out"]["record"]
TRAIN = RULE_CASES["mexican-train: a double keeps the turn for its cover"]["record"]


def with_round(record, **changes):
    return {**record, "rounds": [{**record["rounds"][0], **changes}]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "must be a JSON object"),
        ({**OPEN, "format": 3}, "unknown format 3"),
        ({**OPEN, "format": True}, "unknown format True"),
        ({**OPEN, "game": ["duel"]}, "unknown game"),
        ({**TRAIN, "length": None}, 'the record has no "length"'),
        ({**OPEN, "rounds": {}}, "rounds must be a list"),
        ({**OPEN, "rounds": [7]}, "round 1 must be a JSON object"),
        ({**OPEN, "rounds": OPEN["rounds"] * 2}, "round 2: the round before it is not finished"),
        ({**OVER, "rounds": OVER["rounds"] * 2}, "round 2: the match is already over"),
        ({**OPEN, "forfeit": 2}, "forfeit must be seat 0 or 1"),
        ({**OVER, "forfeit": 0}, "already finish the match"),
        ({**TRAIN, "forfeit": 0}, "can't be forfeited"),
        (with_round(OPEN, pile=[]), "round 1: 0-0 is missing"),
        (with_round(OPEN, pile=["7-7"]), "round 1: 7-7 is not in this set"),
        (with_round(OPEN, pile=[None]), "round 1: the pile: 'None' is not a tile"),
        (with_round(OPEN, hands=[[], []]), "2 hands of 7 tiles"),
        (with_round(OPEN, moves=["6-0", 5]), "round 1, move 2: '5' is not a move"),
        (with_round(OPEN, moves=["6-0@left"]), "that end is not open"),
        (with_round(OPEN, moves=["6-0", "2-1@left"]), "does not match that end"),
        (with_round(OPEN, moves=["6-0", "pass"]), "must be drawn before passing"),
        (with_round(TRAIN, moves=["12-3@1"]), "that end is not open"),
        (with_round(TRAIN, moves=["12-3@mexican", "3-3@mexican", "12-8@1"]), "must be covered"),
    ],
)
def test_a_bad_record_names_its_cause(data, message):
    with pytest.raises(RecordError, match=message):
        replay(Record.from_json(data))


def test_a_forfeit_names_the_loser_of_an_unfinished_match():
    state = replay(Record.from_json({**OPEN, "forfeit": 0}))
    assert (state.turn, state.winners) == (None, (1,))


def test_timeouts_alone_never_forfeit_a_record():
    state = replay(Record.from_json(with_round(OPEN, moves=["timeout"] * 4)))
    assert (state.turn, state.winners, len(state.hands[1])) == (1, None, 11)


def test_duel_ignores_a_length():
    assert Record.from_json({**OPEN, "length": 5}) == Record.from_json(OPEN)
