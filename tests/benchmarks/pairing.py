"""Times the pairing of the largest fields: `python -m tests.benchmarks.pairing`."""

import random
import time

from lobby.tournaments.swiss.apart import pair_apart
from lobby.tournaments.swiss.contenders import contenders
from lobby.tournaments.swiss.standings import Result, rank

ROUNDS = 15
BLOCKS = 20


def seconds_for_each_round(size, rng):
    blocks, decided = [tuple(rng.sample(range(size), 2)) for _ in range(BLOCKS)], []
    for _ in range(ROUNDS):
        earlier = [[result.side for result in results] for results in decided]
        began = time.perf_counter()
        lineup = pair_apart(contenders(rank(range(size), decided), earlier, blocks))
        yield time.perf_counter() - began
        for table in lineup:
            points = rng.choice([(1, 0), (0, 1), (0.5, 0.5)]) if len(table) == 2 else (1,)
            scores = [rng.randrange(100) for _ in table]
            decided.append(list(map(Result, table, points, scores)))


if __name__ == "__main__":
    for size in (127, 128):
        times = sorted(seconds_for_each_round(size, random.Random(size)))
        print(f"{size} sides: median {times[len(times) // 2]:.2f} s, slowest {times[-1]:.2f} s")
