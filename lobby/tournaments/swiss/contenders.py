"""What pairing needs to know of each side."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from lobby.tournaments.swiss.standings import Standing


class Contender(NamedTuple):
    side: int
    rank: int
    points: float
    byes: int
    #: An opponent is listed once for each meeting.
    met: list[int]
    kept_from: list[int]


#: The sides at each table, the leaders' table first. A side by itself has the bye, and is last.
Lineup = list[list[int]]
#: It is given the field, and how many rounds are still to be paired.
Pairer = Callable[[Sequence[Contender], int], Lineup]


def contenders(
    standings: Iterable[Standing],
    earlier: Iterable[Sequence[int]],
    blocks: Collection[tuple[int, int]],
) -> list[Contender]:
    """From the standings of the sides that play on, and the sides of every earlier pairing."""
    byes: Counter[int] = Counter()
    met: dict[int, list[int]] = {}
    for sides in earlier:
        byes[sides[0]] += len(sides) == 1
        for side, other in permutations(sides, 2):
            met.setdefault(side, []).append(other)
    return [
        Contender(
            side,
            rank,
            points,
            byes[side],
            met.get(side, []),
            sorted({other for block in blocks if side in block for other in block} - {side}),
        )
        for side, rank, points, *_ in standings
        if rank
    ]
