"""The options of Mexican Train, Draw and All Fives. `train-cases.jsonl` has worked records."""

import pytest

from games.catalogue import CATALOGUE
from games.catalogue.teaching import dealt
from games.engine import (
    GAMES,
    STOP,
    Fault,
    IllegalMoveError,
    Move,
    OptionError,
    Tile,
    positions,
    replay,
    rules_of,
    view_for,
)
from games.engine.storage import dump_state, load_state
from games.engine.wire import view_to_json
from tests.support.playouts import random_record

TRAIN = GAMES["mexican-train"]
RUNS = TRAIN.with_options({"seats": 2, "opening": "train"})
#: Seat 0 can run 12-11 11-10 10-10 10-9. The tiles that fill the hands and the pile are low.
RUN = dealt(RUNS, ["12-11 11-10 10-10 10-9 12-8", "12-10 12-7"])


def legal(position):
    return sorted(map(str, rules_of(position.state).legal_moves(position.state)))


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("mexican-train", {"seats": 1}, "seats must be a whole number from 2 to 8"),
        ("mexican-train", {"seats": 9}, "seats must be"),
        ("mexican-train", {"rounds": 14}, "rounds must be"),
        ("mexican-train", {"set": "double-nine", "rounds": 11}, "rounds must be from 1 to 10"),
        ("mexican-train", {"double_blank": False}, "double_blank must be one of 0, 50"),
        ("mexican-train", {"target": 50}, "no option 'target'"),
        ("draw", {"target": 0}, "target must be"),
        ("all-fives", {"target": 1001}, "target must be"),
    ],
)
def test_a_bad_option_is_refused_by_name(game, options, message):
    with pytest.raises(OptionError, match=message):
        GAMES[game].with_options(options)


@pytest.mark.parametrize(
    ("tiles", "sizes"),
    [("double-twelve", [15, 15, 15, 12, 12, 10, 10]), ("double-nine", [10, 10, 10, 8, 8, 6, 6])],
)
def test_hands_shrink_as_the_table_grows(tiles, sizes):
    tables = [TRAIN.with_options({"set": tiles, "seats": seats}) for seats in range(2, 9)]
    assert [rules.hand_size for rules in tables] == sizes
    assert [len(rules.empty_board(1).ends) for rules in tables] == [3, 4, 5, 6, 7, 8, 9]


def test_a_full_journey_has_a_round_for_each_double_and_each_seat_opens_in_turn():
    record = random_record(TRAIN.with_options({"set": "double-nine", "seats": 7}), 0, "standard")
    deals = [state for state in positions(record) if state.round and not state.events]
    assert [state.board.engine.high for state in deals] == [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]
    assert [state.turn for state in deals] == [0, 1, 2, 3, 4, 5, 6, 0, 1, 2]


def test_a_double_nine_sets_last_tile_of_a_number_needs_no_cover():
    rules = TRAIN.with_options({"set": "double-nine", "seats": 8, "rounds": 1})
    doubles = [
        (sum(tile.high in laid.tile for laid in state.board.laid), state.board.open_double is None)
        for seed in range(40)
        for state in positions(random_record(rules, seed))
        if state.events and (tile := state.events[-1].move.tile) and tile.is_double
    ]
    assert {count for count, needs_none in doubles if needs_none} == {10}
    assert 10 not in {count for count, needs_none in doubles if not needs_none}


def test_a_run_goes_on_past_a_covered_double_and_ends_when_nothing_fits():
    assert legal(RUN.after("12-11@0")) == ["11-10@0", "stop"]
    assert legal(RUN.after("12-11@0 11-10@0 10-10@0")) == ["10-9@0"]
    state = RUN.after("12-11@0 11-10@0 10-10@0 10-9@0").state
    assert (state.turn, state.board.markers) == (1, frozenset())


def test_a_seat_has_one_run_a_round_and_it_waits_for_its_own_train():
    assert RUN.after("12-8@mexican").state.turn == 1
    assert "stop" in legal(RUN.after("12-8@mexican 12-10@1 12-11@0"))
    assert RUN.after("12-11@0 stop 12-10@1 11-10@0").state.turn == 1


def test_a_rivals_tile_on_a_train_does_not_use_up_its_run():
    marked = dealt(RUNS, ["11-10 10-9", "12-11"]).after("draw pass 12-11@0 11-10@0")
    assert legal(marked) == ["10-9@0", "stop"]


@pytest.mark.parametrize(
    ("moves", "refused", "fault"),
    [
        ("", "stop", Fault.CANNOT_STOP),
        ("12-11@0 11-10@0 10-10@0", "stop", Fault.CANNOT_STOP),
        ("12-11@0", "12-8@mexican", Fault.IN_A_RUN),
        ("12-11@0", "pass", Fault.IN_A_RUN),
        ("12-11@0", "10-9@0", Fault.NO_MATCH),
        ("", "12-11@2", Fault.NO_SUCH_END),
    ],
)
def test_a_refusal_says_why(moves, refused, fault):
    with pytest.raises(IllegalMoveError) as raised:
        RUNS.apply(RUN.after(moves).state, Move.parse(refused))
    assert raised.value.fault is fault


def test_a_timeout_stops_a_run_and_its_event_says_so():
    running = RUN.after("12-11@0")
    state = running.after("timeout").state
    assert state.board == RUNS.apply(running.state, STOP).board
    assert (state.turn, state.pile) == (1, running.state.pile)
    assert load_state(dump_state(state)) == state
    event = view_to_json(view_for(state, 1))["events"][-1]
    assert event == {"seat": 0, "move": "timeout", "stopped": True}


def test_the_double_blank_costs_50_but_has_no_pips():
    rules = TRAIN.with_options({"double_blank": 50, "rounds": 1})
    endings = [replay(random_record(rules, seed)) for seed in range(8)]
    extras = {
        (Tile(0, 0) in hand, state.scores[seat] - state.results[0].pips[seat])
        for state in endings
        for seat, hand in enumerate(state.hands)
    }
    assert extras == {(True, 50), (False, 0)}


@pytest.mark.parametrize("game", ["draw", "all-fives"])
@pytest.mark.parametrize("target", [1, 260])
def test_a_match_ends_at_its_own_target(game, target):
    *earlier, last = positions(random_record(GAMES[game].with_options({"target": target}), 1))
    assert max(earlier[-1].scores) < target <= last.scores[last.winners[0]]


@pytest.mark.parametrize(
    ("game", "options", "length", "name"),
    [
        ("mexican-train", {"seats": 6}, "standard", "Full journey"),
        ("mexican-train", {"set": "double-nine"}, "standard", "10 rounds"),
        ("mexican-train", {"rounds": 1}, "quick", "1 round"),
        ("draw", {"target": 250}, "quick", "250 points"),
    ],
)
def test_a_lengths_name_follows_the_options(game, options, length, name):
    assert CATALOGUE[game].length_name(GAMES[game].with_options(options), length) == name
