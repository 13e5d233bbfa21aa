"""Compares moves by playing each out on the same sampled deals."""

from itertools import compress

import numpy as np

from games.bots.estimates import Estimate
from games.bots.search.basics import ANY_MOVE, CERTAIN, move_code
from games.bots.search.jit import grid
from games.bots.search.line_table import LineTable
from games.bots.search.table import Table
from games.bots.search.train_table import TrainTable
from games.engine import Move, Trains, View

#: Deals sampled in each heat. After a heat, moves that are clearly behind drop out.
HEATS = {
    "duel": (120, 240, 480),
    "draw": (48, 96),
    "all-fives": (64, 128, 192),
    "mexican-train": (40, 50, 70),
}
#: Hints are few, and a review should seldom fault one, so they sample this many times more.
HINT_EFFORT = {"duel": 1, "draw": 5, "all-fives": 4, "mexican-train": 6}
#: How many standard errors behind is clearly behind.
CLEARLY = 2.0
#: Neighbouring deals are alike, so noise is measured between the means of this many batches.
BATCHES = 16


def table_for(view: View, seed: int) -> Table:
    return TrainTable(view, seed) if isinstance(view.board, Trains) else LineTable(view, seed)


def best_move(view: View, moves: list[Move], seed: int, hint: bool = False) -> Move:
    table = table_for(view, seed)
    if solved := table.solve([move_code(move) for move in moves]):
        # Among moves that are equal against best play, playouts find where a slip is likeliest.
        moves = [move for move, value in zip(moves, solved, strict=True) if value == max(solved)]
    totals, outcomes = table.head_starts(moves), grid(len(moves), 0)
    effort = HINT_EFFORT[view.game] if hint else 1
    for count in HEATS[view.game]:
        if len(moves) == 1:
            break
        heat = table.play_out([move_code(move) for move in moves], *table.deal(count * effort))
        totals, outcomes = totals + heat.sum(axis=1), np.hstack((outcomes, heat))
        gaps = outcomes[totals.argmax()] - outcomes
        close = totals.max() - totals <= CLEARLY * np.sqrt((gaps * gaps).sum(axis=1))
        moves, totals, outcomes = list(compress(moves, close)), totals[close], outcomes[close]
    return moves[totals.argmax()]


def estimate(view: View, moves: list[Move], seed: int, count: int, even: bool) -> list[Estimate]:
    """Each move's winning chance; with no moves, the position's.

    With `even` the opponents are played as well as the seat is, whatever they have shown.
    """
    table = table_for(view, seed)
    codes = [move_code(move) for move in moves] or [ANY_MOVE]
    if solved := table.solve(codes):
        return [Estimate((value / CERTAIN,) * BATCHES) for value in solved]
    deals, greedy = table.deal(count - count % BATCHES)
    if even:
        greedy[:] = False
    outcomes = table.play_out(codes, deals, greedy)
    means = outcomes.reshape(len(codes), BATCHES, -1).mean(axis=2) / CERTAIN
    return [Estimate(tuple(batches)) for batches in means.tolist()]
