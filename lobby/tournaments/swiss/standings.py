"""Ranking sides by their results."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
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


class Merit(NamedTuple):
    """What sides are ranked by, the weightiest first."""

    points: float
    opponents_points: float
    difference: int


def merits(sides: Sequence[int], decided: Iterable[Sequence[Result]]) -> dict[int, Merit]:
    """From each decided pairing's results."""
    points = dict.fromkeys(sides, 0.0)
    opponents: dict[int, list[int]] = {side: [] for side in sides}
    difference: Counter[int] = Counter()
    for results in decided:
        for result in results:
            points[result.side] += result.points
        for own, other in permutations(results, 2):
            opponents[own.side].append(other.side)
            difference[own.side] += own.score - other.score
    return {
        side: Merit(
            points[side], sum((points[one] for one in opponents[side]), 0.0), difference[side]
        )
        for side in sides
    }


def rank(earned: Mapping[int, Merit], unranked: Collection[int] = ()) -> list[Standing]:
    """Best first. Sides that are level keep their order.

    The `unranked` come last and take no rank from anyone.
    """
    in_order = sorted(earned, key=lambda side: (side not in unranked, earned[side]), reverse=True)
    ranks: dict[Merit, int] = {}
    return [
        Standing(
            side, None if side in unranked else ranks.setdefault(earned[side], at), *earned[side]
        )
        for at, side in enumerate(in_order, 1)
    ]


def agree(points: Sequence[float], scores: Sequence[int]) -> bool:
    """Whether nobody is ahead on the score who is not ahead on points."""
    return scores[0] == scores[1] or (points[0] - points[1]) * (scores[0] - scores[1]) > 0
