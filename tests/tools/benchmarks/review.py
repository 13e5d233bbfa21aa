"""How many of the expert's own choices the review marks, and how long a review takes.

python -m tests.tools.benchmarks.review GAME [--matches N]
"""

import argparse
import random
import time

from games.bots import choose_move, review_match
from games.bots.loader import load_search
from games.bots.reviews import Grade
from games.engine import GAMES, Record, RoundRecord, view_for


def between_experts(rules, rng):
    state, rounds = rules.start("quick"), []
    while state.winners is None:
        tiles = rules.tiles(state.round + 1)
        deal, moves = rules.split(rng.sample(tiles, len(tiles))), []
        state = rules.deal(state, deal)
        while state.turn is not None:
            moves.append(choose_move(view_for(state, state.turn), "expert", rng))
            state = rules.apply(state, moves[-1])
        rounds.append(RoundRecord(deal, tuple(moves)))
    return Record(rules.key, state.length, tuple(rounds))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--matches", type=int, default=50)
    asked = parser.parse_args()
    load_search()
    grades, seconds = [], []
    for seed in range(asked.matches):
        record, began = between_experts(GAMES[asked.game], random.Random(seed)), time.process_time()
        review = review_match(record, seed % 2, lambda done, total: None)
        seconds.append(time.process_time() - began)
        grades += [judgement.grade for judgement in review.judgements]
    marked = sum(grade not in (Grade.BEST, Grade.GOOD) for grade in grades)
    print(
        f"{asked.game}: {marked} of {len(grades)} choices marked ({marked / len(grades):.2%}), "
        f"at most {max(seconds):.1f} s of CPU a review"
    )


if __name__ == "__main__":
    main()
