"""Plays this checkout's expert against that of an earlier commit, over mirrored deals.

python -m tests.tools.benchmarks.expert COMMIT GAME [--matches N] [--seed N]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from games.bots import choose_move
from games.bots.arena import Tally
from games.bots.loader import load_search
from games.bots.reviewer import chance_between_rounds
from games.engine import GAMES, Move, view_for

RIVAL = Path(__file__).with_name("rival.py")


def play(rules, seat, seed, rival, tally):
    """Our share of one quick match."""

    def tell(*words):
        print(*words, file=rival.stdin)

    shuffler, rng = random.Random(f"deals {seed}"), random.Random(f"moves {seed}")
    state = rules.start("quick")
    tell("start", rules.key, seed)
    while state.winners is None:
        if state.turn is None:
            tiles = rules.tiles(state.round + 1)
            tiles = shuffler.sample(tiles, len(tiles))
            state = rules.deal(state, rules.split(tiles))
            tell("deal", *tiles)
            continue
        move, *others = rules.legal_moves(state)
        if others and state.turn == seat:
            began = time.thread_time()
            move = choose_move(view_for(state, seat), "expert", rng)
            tally.seconds.append(time.thread_time() - began)
        elif others:
            tell("choose")
            rival.stdin.flush()
            move = Move.parse(rival.stdout.readline().strip())
        state = rules.apply(state, move)
        tell("move", move)
    return chance_between_rounds(view_for(state, seat))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("game", choices=["duel", "draw", "all-fives"])
    parser.add_argument("--matches", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    rules, tally = GAMES[asked.game], Tally()
    load_search()
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", asked.commit, "games"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        with subprocess.Popen(
            [sys.executable, "-P", RIVAL],
            env={**os.environ, "PYTHONPATH": folder},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as rival:
            for number in range(asked.matches // 2):
                seed = f"{asked.seed}-{number}"
                tally.results.append(
                    fmean(play(rules, seat, seed, rival, tally) for seat in (0, 1))
                )
    low, high = tally.interval
    print(
        f"{asked.game} v {asked.commit}, {asked.matches} matches: {tally.share:.1%} "
        f"(95% interval {low:.1%} to {high:.1%}), p95 {tally.p95_ms:.1f} ms of CPU a choice"
    )


if __name__ == "__main__":
    main()
