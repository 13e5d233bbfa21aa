"""Pairing a round as one maximum-weight matching. `apart` runs this module as a program."""

import json
import random
import sys
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import networkx

from lobby.tournaments.swiss.contenders import Contender, Lineup

BYE = -1


class Cost(NamedTuple):
    """What is wrong with a pairing. Any of one part is worse than all of the parts after it."""

    blocks: int
    #: Earlier meetings of the two, or earlier byes of the one.
    repeats: int
    #: How many ranks above the last a bye is given.
    bye_height: int
    #: Squared, so that two small gaps in points are better than a large one.
    gap: int


def pair(field: Sequence[Contender], rng: random.Random) -> Lineup:
    """The cheapest way to pair everyone. Chance chooses among those that cost the same."""
    field = rng.sample(field, len(field))
    costs = {
        (one, other): _cost_of_meeting(field[one], field[other])
        for one, other in combinations(range(len(field)), 2)
    }
    if len(field) % 2:
        last = max(contender.rank for contender in field)
        costs |= {(at, BYE): Cost(0, one.byes, last - one.rank, 0) for at, one in enumerate(field)}
    # As digits in a base so large that no sum over a whole round can carry.
    base = len(field) * max(map(max, costs.values())) + 1
    graph: networkx.Graph[int] = networkx.Graph()
    for (one, other), cost in costs.items():
        total = sum(part * base**power for power, part in enumerate(reversed(cost)))
        graph.add_edge(one, other, weight=base ** len(cost) - total)
    tables = [
        sorted((field[at] for at in edge if at != BYE), key=lambda contender: contender.rank)
        for edge in networkx.max_weight_matching(graph, maxcardinality=True)
    ]
    tables.sort(key=lambda table: (len(table) == 1, [contender.rank for contender in table]))
    return [[contender.side for contender in table] for table in tables]


def _cost_of_meeting(one: Contender, other: Contender) -> Cost:
    half_points = round(2 * (one.points - other.points))
    return Cost(other.side in one.kept_from, one.met.count(other.side), 0, half_points**2)


if __name__ == "__main__":
    json.dump(pair([Contender(*row) for row in json.load(sys.stdin)], random.Random()), sys.stdout)
