"""The chance of winning a match between equals, from the scores between rounds."""

from games.bots.plays import seat_of
from games.bots.registry import strategy_of
from games.engine import View, rules_of


def chance_between_rounds(view: View) -> float:
    """A draw, or a win that several sides share, counts as a side's share of it."""
    if view.winners is None:
        return strategy_of(view).chance(view)
    sides = rules_of(view).sides
    best = [side for side in sides if side[0] in view.winners] or sides
    return any(seat_of(view) in side for side in best) / len(best)
