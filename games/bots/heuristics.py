"""The computers that choose without searching."""

import random

from games.bots.plays import legal_plays
from games.bots.registry import strategy_of
from games.engine import Move, View

#: How often a beginner looks at what a tile would do before playing it.
EASY_ATTENTION = 0.3


def baseline_move(view: View) -> Move:
    """The yardstick: the highest score, then the heaviest tile."""
    return max(legal_plays(view), key=lambda play: (play.points, play.tile.pips)).move


def easy_move(view: View, rng: random.Random) -> Move:
    """A beginner mostly plays whichever tile they notice, and never plans."""
    strategy = strategy_of(view)
    plays = strategy.candidates(view, legal_plays(view))
    if rng.random() >= EASY_ATTENTION:
        return rng.choice(plays).move
    impressions = strategy.first_impressions(view, plays)
    return plays[impressions.index(max(impressions))].move


def medium_move(view: View) -> Move:
    strategy = strategy_of(view)
    plays = strategy.candidates(view, legal_plays(view))
    merits = strategy.merits(view, plays)
    return plays[merits.index(max(merits))].move
