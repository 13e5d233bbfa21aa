"""Ranking sides by their results."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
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
    rank: int | None
    points: float
    opponents_points: float
    #: Scored less conceded.
    difference: int


def rank(
    sides: Sequence[int], decided: Iterable[Sequence[Result]], unranked: Collection[int] = ()
) -> list[Standing]:
    """Best first, from each decided pairing's results. Sides that are level keep their order.

    The `unranked` come last and take no rank from anyone, but their results still count.
    """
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
    best_first = sorted((merits[side] for side in sides if side not in unranked), reverse=True)
    ranks = {side: best_first.index(merits[side]) + 1 for side in sides if side not in unranked}
    in_order = sorted(sides, key=lambda side: (side in ranks, merits[side]), reverse=True)
    return [Standing(side, ranks.get(side), *merits[side]) for side in in_order]


def agree(points: Sequence[float], scores: Sequence[int]) -> bool:
    """Whether nobody is ahead on the score who is not ahead on points."""
    return scores[0] == scores[1] or (points[0] - points[1]) * (scores[0] - scores[1]) > 0
