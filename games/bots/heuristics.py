"""The computers that choose without searching."""

import random

from games.bots.plays import legal_plays
from games.bots.registry import strategy_of
from games.engine import Move, View

#: How often a beginner looks for points or weight before playing.
EASY_ATTENTION = 0.3


def baseline_move(view: View) -> Move:
    """The yardstick: the highest score, then the heaviest tile."""
    return max(legal_plays(view), key=lambda play: (play.points, play.tile.pips)).move


def easy_move(view: View, rng: random.Random) -> Move:
    """A beginner mostly plays whichever tile they notice, and never plans."""
    return baseline_move(view) if rng.random() < EASY_ATTENTION else rng.choice(sorted(view.legal))


def medium_move(view: View) -> Move:
    plays = legal_plays(view)
    merits = strategy_of(view).merits(view, plays)
    return plays[merits.index(max(merits))].move
