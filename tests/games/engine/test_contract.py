"""What must hold in every game, over seeded random options and matches."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    CEDE,
    DRAW,
    GAMES,
    PASS,
    STOP,
    IllegalMoveError,
    Line,
    Move,
    Record,
    Tile,
    positions,
    replay,
    rules_of,
    view_for,
)
from games.engine.notation import PLACES
from games.engine.storage import dump_state, load_state
from games.engine.wire import view_to_json
from tests.support.playouts import hidden_tiles, random_record, random_rules, reshuffle_hidden

pytestmark = pytest.mark.parametrize("game", GAMES)


def over_seeds(examples):
    seeded = settings(max_examples=examples, derandomize=True, deadline=None, database=None)
    return lambda test: seeded(given(seed=st.integers(0, 2**32))(test))


def played(game, seed):
    return random_record(random_rules(game, seed), seed, timeout_rate=0.03)


def dealt_positions(game, seed):
    return [s for s in positions(played(game, seed)) if s.round]


@over_seeds(25)
def test_tiles_are_conserved(game, seed):
    for state in dealt_positions(game, seed):
        held = [tile for hand in state.hands for tile in hand]
        tiles = [*held, *state.pile, *(laid.tile for laid in state.board.laid)]
        assert len(tiles) in (27, 28, 54, 55, 90)
        assert sorted(tiles) == sorted(rules_of(state).tiles(state.round))


@over_seeds(25)
def test_neighbours_match(game, seed):
    for state in (s for s in dealt_positions(game, seed) if s.turn is None):
        board, laid = state.board, state.board.laid
        if isinstance(board, Line):
            first, laid = laid[0].tile, laid[1:]
            spinner = board.spinner and board.spinner.high
            open_halves = {"left": first.high, "right": first.low, "up": spinner, "down": spinner}
        else:
            open_halves = dict.fromkeys(PLACES, board.engine.high)
        for tile, place, outer in laid:
            assert sorted(tile) == sorted([open_halves[place], outer])
            open_halves[place] = outer


@over_seeds(50)
def test_every_match_ends(game, seed):
    state = replay(played(game, seed))
    assert state.turn is None
    assert rules_of(state).legal_moves(state) == ()
    assert state.winners or (game == "duel" and state.winners == ())


@over_seeds(8)
def test_reshuffling_hidden_tiles_leaves_a_view_unchanged(game, seed):
    rng = random.Random(seed)
    for state in dealt_positions(game, seed):
        for seat in (None, *range(rules_of(state).seats)):
            assert view_for(reshuffle_hidden(state, seat, rng), seat) == view_for(state, seat)


@over_seeds(4)
def test_no_hidden_tile_is_in_a_view(game, seed):
    for state in dealt_positions(game, seed):
        for seat in (None, *range(rules_of(state).seats)):
            text = json.dumps(view_to_json(view_for(state, seat)))
            named = set(map(Tile.parse, re.findall(r"\d+-\d+", text)))
            assert named.isdisjoint(hidden_tiles(state, seat))
            assert named.issuperset(() if seat is None else state.hands[seat])


@over_seeds(10)
def test_a_record_round_trips(game, seed):
    record = played(game, seed)
    assert Record.from_json(json.loads(json.dumps(record.to_json()))) == record


@over_seeds(5)
def test_a_stored_position_round_trips(game, seed):
    for state in positions(played(game, seed)):
        assert load_state(dump_state(state)) == state


@over_seeds(3)
def test_every_move_outside_the_legal_ones_is_refused(game, seed):
    rules = random_rules(game, seed)
    for state in dealt_positions(game, seed)[::7]:
        tiles = [*state.hands[0], *state.hands[1]]
        plays = (Move.play(tile, place) for tile in tiles for place in (None, *PLACES))
        for move in {DRAW, PASS, STOP, CEDE, *plays} - set(rules.legal_moves(state)):
            with pytest.raises(IllegalMoveError):
                rules.apply(state, move)
