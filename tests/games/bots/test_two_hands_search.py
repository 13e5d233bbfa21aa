"""The compiled rules are a second copy of the engine's, so they are held to it move for move."""

import random

import pytest

from games.bots.expert import best_move, search_for
from games.bots.line.board import OVER
from games.bots.registry import built_in_strategy
from games.bots.reviewer import chance_between_rounds
from games.bots.search.encoding import CERTAIN, PLACES, TILE_CODES, mask_of, move_code
from games.bots.search.jit import FEATURE_COUNT, grid, row, row_of
from games.bots.search.network import network_for
from games.bots.two_hands import playouts
from games.bots.two_hands import rules as kernel
from games.bots.two_hands import search as two_hands_search
from games.bots.two_hands.strategy import TUNED
from games.engine import GAMES, Ending, view_for
from tests.games.bots.positions import live_states, spread
from tests.support.playouts import view_on_turn

LINE_GAMES = ["duel", "draw", "all-fives"]


def pile_of(state):
    return row_of([TILE_CODES[tile] for tile in reversed(state.pile)])


def line_position(state):
    position = search_for(view_on_turn(state), 0).position
    position[kernel.HAND + 1 - state.turn] = mask_of(state.hands[1 - state.turn])
    return position


@pytest.mark.parametrize("game", LINE_GAMES)
def test_the_kernel_follows_the_engine(game):
    rules, rng, endings = GAMES[game], random.Random(1), set()
    network, scratch = network_for(game), row(FEATURE_COUNT)
    for state in spread(live_states(game, 60 if game == "duel" else 12), 250):
        position, pile = line_position(state), pile_of(state)
        while state.turn is not None:
            legal = rules.legal_moves(state)
            hand = position[kernel.HAND + state.turn]
            assert position[kernel.TURN] == state.turn
            assert hand == mask_of(state.hands[state.turn])
            assert {move_code(move) for move in legal if move.tile} == {
                tile * PLACES + place
                for place in range(4)
                for tile in range(kernel.SET_SIZE)
                if (hand & kernel.fitting(position, place)) >> tile & 1
            }
            picked = playouts.pick(position, rng.random() < 0.5, network, row(1), scratch)
            assert picked in map(move_code, legal)
            move = rng.choice(legal)
            kernel.apply(position, move_code(move), pile)
            state = rules.apply(state, move)
            duel_points = tuple(int(seat in (state.winners or ())) for seat in (0, 1))
            scores = tuple(position[kernel.SCORE : kernel.SCORE + 2])
            assert scores == (duel_points if game == "duel" else state.scores)
        assert position[kernel.TURN] == OVER
        endings.add(state.results[-1].ending)
    assert endings == set(Ending) - (set() if game == "all-fives" else {Ending.TARGET})


@pytest.mark.parametrize("game", LINE_GAMES)
def test_the_table_of_chances_is_the_strategys_race(game):
    race, goal, chances = TUNED[game].race, 30, grid(31, 31)
    kernel.fill_race(race.spread, race.slack, chances)
    assert chances.tolist() == [
        [round(CERTAIN * race.chance(goal - ours, goal - theirs)) for theirs in range(goal + 1)]
        for ours in range(goal + 1)
    ]


def minimax(state, seat):
    if state.turn is None:
        return chance_between_rounds(view_for(state, seat))
    rules = GAMES[state.game]
    values = (minimax(rules.apply(state, move), seat) for move in rules.legal_moves(state))
    return max(values) if state.turn == seat else min(values)


@pytest.mark.parametrize("game", LINE_GAMES)
def test_endings_are_solved_as_the_engine_would_solve_them(game):
    rules, mattered = GAMES[game], 0
    small = [
        state
        for state in live_states(game, 60 if game == "duel" else 12)
        if not state.pile and sum(map(len, state.hands)) <= 7 and len(rules.legal_moves(state)) > 1
    ]
    for state in spread(small, 25):
        view = view_on_turn(state)
        truth = {move: minimax(rules.apply(state, move), state.turn) for move in view.legal}
        solved = search_for(view, 0).solve([move_code(move) for move in truth])
        assert [value / CERTAIN for value in solved] == pytest.approx([*truth.values()], abs=1e-6)
        assert truth[best_move(view, list(view.legal), 0)] == pytest.approx(
            max(truth.values()), abs=1e-6
        )
        mattered += len(set(truth.values())) > 1
    assert mattered


def test_an_ending_too_large_for_the_budget_is_sampled(monkeypatch):
    monkeypatch.setattr(two_hands_search, "SOLVER_STEPS", 4)
    views = (view_on_turn(state) for state in live_states("draw", 12) if not state.pile)
    view = next(view for view in views if len(view.legal) > 2 and min(view.hand_counts) > 2)
    assert search_for(view, 0).solve([move_code(move) for move in view.legal]) is None
    assert best_move(view, list(view.legal), 0) in view.legal


@pytest.mark.parametrize("game", ["draw", "all-fives"])
@pytest.mark.parametrize(
    ("options", "is_tuned"),
    [
        ({}, True),
        ({"seats": 2, "hand": 7, "lead": "winner", "target": 30}, True),
        ({"hand": 5}, False),
        ({"first_lead": "double"}, False),
        ({"seats": 3, "hand": 7}, False),
    ],
)
def test_the_networks_play_only_under_the_rules_that_they_know(game, options, is_tuned):
    strategy = built_in_strategy(GAMES[game].with_options(options))
    assert (strategy is TUNED[game]) == is_tuned
    assert "expert" in strategy.levels
