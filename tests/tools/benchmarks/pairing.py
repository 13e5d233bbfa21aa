"""Counts repeats in small fields and times large ones.

python -m tests.tools.benchmarks.pairing
"""

import random
import time
from functools import partial

from lobby.tournaments.swiss.contenders import contenders
from lobby.tournaments.swiss.matching import pair
from lobby.tournaments.swiss.standings import Result, merits, rank

#: Sides and rounds. None of these needs a repeat.
TIGHT = [(5, 4), (6, 4), (6, 5), (7, 6), (8, 6), (9, 9), (10, 8), (12, 11), (13, 13), (16, 15)]
TOURNAMENTS = 100
ROUNDS = 15
BLOCKS = 20


def lineups(size, rounds, pairer, rng, blocks=()):
    decided = []
    for rounds_left in range(rounds, 0, -1):
        earlier = [[result.side for result in results] for results in decided]
        lineup = pairer(
            contenders(rank(merits(range(size), decided)), earlier, blocks), rounds_left
        )
        yield lineup
        for table in lineup:
            points = rng.choice([(1, 0), (0, 1), (0.5, 0.5)]) if len(table) == 2 else (1,)
            scores = [rng.randrange(100) for _ in table]
            decided.append(list(map(Result, table, points, scores)))


def repeats_in(size, rounds, rng, looks_ahead=True):
    """Second meetings and second byes."""

    def pairer(field, rounds_left):
        return pair(field, rounds_left if looks_ahead else 1, rng)

    tables = [frozenset(one) for lineup in lineups(size, rounds, pairer, rng) for one in lineup]
    return len(tables) - len(set(tables))


def seconds_for_each_round(size, rng):
    blocks = [tuple(rng.sample(range(size), 2)) for _ in range(BLOCKS)]
    began = time.perf_counter()
    for _ in lineups(size, ROUNDS, partial(pair, rng=rng), rng, blocks):
        yield time.perf_counter() - began
        began = time.perf_counter()


if __name__ == "__main__":
    for size, rounds in TIGHT:
        repeats = partial(repeats_in, size, rounds)
        blind, ahead = (
            sum(repeats(random.Random(seed), looks_ahead) > 0 for seed in range(TOURNAMENTS))
            for looks_ahead in (False, True)
        )
        print(
            f"{size} sides, {rounds} rounds: {ahead} of {TOURNAMENTS} had a repeat, "
            f"and {blind} with no looking ahead"
        )
    for size in (16, 127, 128):
        times = sorted(seconds_for_each_round(size, random.Random(size)))
        print(f"{size} sides: median {times[len(times) // 2]:.2f} s, slowest {times[-1]:.2f} s")
