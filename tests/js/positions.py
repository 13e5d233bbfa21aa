"""Engine-made tables and matches for the tests that run in Node."""

import random

from games.engine import GAMES, positions, view_for
from games.engine.wire import board_to_json, view_to_json
from tests.support.playouts import random_deal, random_record


def round_tables(rules, seed):
    """The table after each move of one random round. Odd seeds favour one end, to be lopsided."""
    rng = random.Random(seed)
    state = rules.deal(rules.start("standard"), random_deal(rules, 1, rng))
    favourite = rng.choice(["left", "right", "up", "down", "mexican"]) if seed % 2 else None
    boards = []
    while state.turn is not None:
        moves = rules.legal_moves(state)
        # Every fifth round holds its doubles back, so that the spinner comes late.
        if seed % 5 == 0:
            moves = [move for move in moves if move.tile and not move.tile.is_double] or moves
        moves = [move for move in moves if move.place == favourite] or moves
        state = rules.apply(state, rng.choice(moves))
        boards.append(state.board)
    return boards


def sample(rules, final_positions, whole_rounds=10):
    """Rounds as lists of tables: every position of the first few, and the last of the rest."""
    rounds = (round_tables(rules, seed) for seed in range(final_positions))
    return [
        [board_to_json(board, rules) for board in (boards if seed < whole_rounds else boards[-1:])]
        for seed, boards in enumerate(rounds)
    ]


#: The tables whose words are tested, by the names that `tables.test.js` uses.
TABLES = {
    "draw": ("draw", {"first_lead": "double"}),
    "draw for three": ("draw", {"seats": 3}),
    "all fives for four": ("all-fives", {"seats": 4}),
    "all fives in pairs": ("all-fives", {"seats": 4, "pairs": True}),
    "block for three": ("block", {"seats": 3, "target": 100}),
    "block by rounds": ("block", {"scoring": "rounds"}),
    "cut-throat": ("block", {"style": "cut-throat", "target": 2}),
    "fives and threes for three": ("fives-and-threes", {"seats": 3, "target": 21}),
    "fives and threes in pairs": ("fives-and-threes", {"seats": 4, "pairs": True, "target": 31}),
    "jamaican": ("partners", {"style": "jamaican", "target": 4}),
}


def matches(game, options, count=12):
    """Whole matches, as the states that seat 0 is sent. The clock makes a few of the moves."""
    rules = GAMES[game].with_options(options)
    records = (random_record(rules, seed, timeout_rate=0.03) for seed in range(count))
    return [[view_to_json(view_for(state, 0)) for state in positions(each)] for each in records]
