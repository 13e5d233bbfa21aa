"""The expert of whichever copy of `games` is first on the path, told a match line by line."""

import random
import sys

from games.bots import choose_move
from games.engine import GAMES, Move, Tile, view_for

if __name__ == "__main__":
    for line in sys.stdin:
        order, *words = line.split()
        if order == "start":
            rules, rng = GAMES[words[0]], random.Random(words[1])
            state = rules.start("quick")
        elif order == "deal":
            state = rules.deal(state, rules.split([Tile.parse(word) for word in words]))
        elif order == "move":
            state = rules.apply(state, Move.parse(words[0]))
        else:
            print(choose_move(view_for(state, state.turn), "expert", rng), flush=True)
