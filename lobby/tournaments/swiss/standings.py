"""Ranking sides by their results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

WIN, DRAW, LOSS = 1.0, 0.5, 0.0


class Result(NamedTuple):
    side: int
    points: float
    #: What the side scored in the match itself.
    score: int = 0


class Standing(NamedTuple):
    side: int
    rank: int
    points: float
    opponents_points: float
    #: Scored less conceded.
    difference: int


def rank(sides: Sequence[int], decided: Iterable[Sequence[Result]]) -> list[Standing]:
    """Best first, from each decided pairing's results. Sides that are level keep their order."""
    points = dict.fromkeys(sides, 0.0)
    opponents: dict[int, list[int]] = {side: [] for side in sides}
    difference: Counter[int] = Counter()
    for results in decided:
        for result in results:
            points[result.side] += result.points
        for own, other in permutations(results, 2):
            opponents[own.side].append(other.side)
            difference[own.side] += own.score - other.score
    merits = {
        side: (points[side], sum((points[one] for one in opponents[side]), 0.0), difference[side])
        for side in sides
    }
    best_first = sorted(merits.values(), reverse=True)
    standings = [Standing(side, best_first.index(own) + 1, *own) for side, own in merits.items()]
    return sorted(standings, key=lambda standing: standing.rank)
