"""Mexican Train's computers under its options. The search is called directly, so it can't hide."""

import random
from functools import cache

import pytest

from games.bots import review_match
from games.bots.expert import best_move, search_for
from games.bots.levels import medium_move
from games.bots.plays import distinct_moves
from games.bots.search.encoding import PLACE_CODES, TILE_CODES, TILES, move_code
from games.bots.search.jit import FEATURE_COUNT, grid, row_of
from games.bots.search.network import network_for
from games.bots.trains import playouts as train_playouts
from games.bots.trains import rules as train_rules
from games.catalogue.teaching import dealt
from games.engine import GAMES, STOP, Ending, positions, rules_of, view_for
from tests.games.bots.positions import spread
from tests.support.computers import review_with
from tests.support.playouts import random_record, random_rules, view_on_turn

TRAIN = GAMES["mexican-train"]
RUNS = TRAIN.with_options({"seats": 2, "set": "double-nine", "opening": "train", "rounds": 1})


@cache
def live_states():
    varied = (random_rules("mexican-train", seed) for seed in range(21))
    tables = (
        rules.with_options({**rules.options, "seats": 2 + i % 7}) for i, rules in enumerate(varied)
    )
    records = [random_record(rules, seed, timeout_rate=0.08) for seed, rules in enumerate(tables)]
    return [state for record in records for state in positions(record) if state.turn is not None]


def whole_position(state):
    position = search_for(view_on_turn(state), 0).position
    for seat, hand in enumerate(state.hands):
        for tile in hand if seat != state.turn else ():
            train_rules.give(position, seat, TILE_CODES[tile])
    return position


def test_the_kernel_follows_the_engine():
    rng, seen = random.Random(1), set()
    network, stack = network_for("mexican-train"), grid(2, FEATURE_COUNT)
    for state in spread(live_states(), 250):
        rules, position = rules_of(state), whole_position(state)
        pile = row_of([TILE_CODES[tile] for tile in reversed(state.pile)])
        while state.turn is not None:
            legal, board = rules.legal_moves(state), state.board
            assert position[train_rules.TURN] == state.turn
            for place, end in board.ends.items():
                assert position[train_rules.END + PLACE_CODES[place]] == end
            assert train_rules.open_trains(position, state.turn) == sum(
                1 << PLACE_CODES[place] for place in board.places_for(state.turn)
            )
            picked = train_playouts.pick(position, rng.random() < 0.5, network, stack)
            assert picked in map(move_code, legal)
            move = rng.choice(legal)
            train_playouts.advance(position, move_code(move), pile)
            state = rules.apply(state, move)
            assert position[train_rules.PILE] == len(state.pile)
            seen.add(move.kind)
        assert position[train_rules.TURN] == train_rules.OVER
        assert tuple(position[train_rules.SCORE :][: rules.seats]) == state.scores
        result = state.round_result
        seen |= {result.ending, "blank" if result.awarded != result.pips else "pips"}
    assert seen >= {Ending.WENT_OUT, Ending.BLOCKED, "stop", "blank"}


def test_the_search_runs_under_every_option():
    choices = [view for view in map(view_on_turn, live_states()) if len(view.legal) > 1]
    in_runs = [view for view in choices if STOP in view.legal]
    assert len(in_runs) > 30
    for view in spread(choices, 60) + spread(in_runs, 30):
        assert best_move(view, distinct_moves(view), 0) in view.legal


@pytest.mark.parametrize(("last", "may_hold"), [("7-6@0", False), ("stop", True)])
def test_a_run_that_ends_by_itself_shows_what_the_seat_lacks(last, may_hold):
    state = dealt(RUNS, ["9-8 8-7 7-6", "9-7"]).after(f"9-8@0 8-7@0 {last}").state
    view = view_for(state, 1)
    deals, _ = search_for(view, 0).deal(200)
    held = {TILES[code] for code in deals[:, view.pile_count :].flat}
    assert any(state.board.ends["0"] in tile for tile in held) == may_hold


@pytest.mark.parametrize(("cost", "shed"), [(0, "6-0@mexican"), (50, "0-0@mexican")])
def test_medium_sheds_the_double_blank_first_if_it_counts_50(cost, shed):
    rules = TRAIN.with_options({"seats": 2, "set": "double-nine", "double_blank": cost})
    view = view_on_turn(dealt(rules, ["9-8 6-0 0-0", "9-0"]).after("9-8@0 9-0@mexican").state)
    assert str(medium_move(view)) == shed


@pytest.mark.parametrize("seats", [2, 8])
def test_a_review_judges_a_stop(seats, monkeypatch):
    review_with(monkeypatch, "mexican-train", 128)
    rules = RUNS.with_options({**RUNS.options, "seats": seats, "double_blank": 50})
    record, seat = next(
        (record, state.events[-1].seat)
        for record in (random_record(rules, seed) for seed in range(50))
        for state in positions(record)
        if state.events and state.events[-1].move == STOP
    )
    review = review_match(record, seat, lambda done, total: None)
    assert review.chances[0] == 1 / seats
    assert STOP in [each.played for each in review.judgements]
