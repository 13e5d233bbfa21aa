"""The expert compares moves by playing each out on the same sampled deals.

Importing this compiles every kernel, so reach it through `games.bots.loader`.
"""

from itertools import compress

import numpy as np

from games.bots.line.search import LineSearch
from games.bots.line.strategy import LineStrategy
from games.bots.registry import strategy_of
from games.bots.reviews import Estimate
from games.bots.search.base import Search
from games.bots.search.encoding import ANY_MOVE, CERTAIN, move_code
from games.bots.search.jit import grid
from games.bots.strategy import Strategy
from games.bots.trains.search import TrainSearch
from games.bots.trains.strategy import TrainStrategy
from games.bots.two_hands.search import TwoHandsSearch
from games.bots.two_hands.strategy import TwoHandsStrategy
from games.engine import Move, View

SEARCHES: dict[type[Strategy], type[Search]] = {
    LineStrategy: LineSearch,
    TwoHandsStrategy: TwoHandsSearch,
    TrainStrategy: TrainSearch,
}
#: How many standard errors behind is clearly behind.
CLEARLY = 2.0
#: Neighbouring deals are alike, so noise is measured between the means of this many batches.
BATCHES = 16


def search_for(view: View, seed: int) -> Search:
    strategy = strategy_of(view)
    return SEARCHES[type(strategy)](view, strategy, seed)


def best_move(view: View, moves: list[Move], seed: int, hint: bool = False) -> Move:
    search = search_for(view, seed)
    if solved := search.solve([move_code(move) for move in moves]):
        # Among moves that are equal against best play, playouts find where a slip is likeliest.
        moves = [move for move, value in zip(moves, solved, strict=True) if value == max(solved)]
    totals, outcomes = search.head_starts(moves), grid(len(moves), 0)
    effort = search.tuning.hint_effort if hint else 1
    for count in search.tuning.heats:
        if len(moves) == 1:
            break
        affordable = search.tuning.most_work // (len(moves) * sum(view.hand_counts))
        deals = search.deal(effort * max(min(count, affordable), 1))
        heat = search.play_out([move_code(move) for move in moves], *deals)
        totals, outcomes = totals + heat.sum(axis=1), np.hstack((outcomes, heat))
        gaps = outcomes[totals.argmax()] - outcomes
        close = totals.max() - totals <= CLEARLY * np.sqrt((gaps * gaps).sum(axis=1))
        moves, totals, outcomes = list(compress(moves, close)), totals[close], outcomes[close]
    return moves[totals.argmax()]


def estimate(view: View, moves: list[Move], seed: int, count: int, even: bool) -> list[Estimate]:
    """Each move's winning chance; with no moves, the position's.

    With `even` the opponents are played as well as the seat is, whatever they have shown.
    """
    search = search_for(view, seed)
    codes = [move_code(move) for move in moves] or [ANY_MOVE]
    if solved := search.solve(codes):
        return [Estimate((value / CERTAIN,) * BATCHES) for value in solved]
    deals, greedy = search.deal(count - count % BATCHES)
    if even:
        greedy[:] = False
    outcomes = search.play_out(codes, deals, greedy)
    means = outcomes.reshape(len(codes), BATCHES, -1).mean(axis=2) / CERTAIN
    return [Estimate(tuple(batches)) for batches in means.tolist()]
