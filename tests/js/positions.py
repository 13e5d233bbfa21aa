"""Engine-made tables for the layout tests, which run in Node."""

import random

from games.engine.wire import board_to_json
from tests.support.playouts import random_deal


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
