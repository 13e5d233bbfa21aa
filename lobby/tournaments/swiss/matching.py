"""Pairing a round by maximum-weight matching."""

import heapq
import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import networkx

from lobby.tournaments.swiss.contenders import Contender, Lineup
from lobby.tournaments.swiss.schedule import Table, Tables, longest_schedule, schedule

#: The most possible tables to weigh, in all, for other lineups when the cheapest won't do.
EFFORT = 20_000


class Cost(NamedTuple):
    """What is wrong with a pairing. Any of one part is worse than all of the parts after it."""

    blocks: int
    #: Earlier meetings of the two, or earlier byes of the one.
    repeats: int
    #: How many ranks above the last a bye is given.
    bye_height: int
    #: Squared, so that two small gaps in points are better than a large one.
    gap: int

    @property
    def is_fault(self) -> bool:
        return bool(self.blocks or self.repeats)


def pair(field: Sequence[Contender], rounds_left: int, rng: random.Random) -> Lineup:
    """The cheapest way to pair everyone that brings no repeat nearer in the rounds after this one.

    `rounds_left` counts this round too. Chance chooses among lineups that cost the same.
    """
    field = rng.sample(field, len(field))
    costs = {
        (one, other): _cost_of_meeting(field[one], field[other])
        for one, other in combinations(range(len(field)), 2)
    }
    # To have the bye is to meet one more side, which is not there.
    bye = len(field)
    if len(field) % 2:
        last = max(contender.rank for contender in field)
        costs |= {(at, bye): Cost(0, one.byes, last - one.rank, 0) for at, one in enumerate(field)}
    tables = [
        sorted((field[at] for at in table if at != bye), key=lambda contender: contender.rank)
        for table in _choose(len(field) + len(field) % 2, costs, rounds_left)
    ]
    tables.sort(key=lambda table: (len(table) == 1, [contender.rank for contender in table]))
    return [[contender.side for contender in table] for table in tables]


def _cost_of_meeting(one: Contender, other: Contender) -> Cost:
    half_points = round(2 * (one.points - other.points))
    return Cost(other.side in one.kept_from, one.met.count(other.side), 0, half_points**2)


def _choose(size: int, costs: Mapping[Table, Cost], rounds_left: int) -> Tables:
    # As digits in a base so large that no sum over a whole round can carry.
    base = size * max(map(max, costs.values())) + 1
    prices = {
        table: sum(part * base**power for power, part in enumerate(reversed(cost)))
        for table, cost in costs.items()
    }
    fresh = {table: prices[table] for table, cost in costs.items() if not cost.is_fault}
    plan = longest_schedule(size, fresh, rounds_left)
    if not plan:
        return _cheapest(prices)
    for tables in _cheapest_first(size, fresh):
        if schedule(size, fresh.keys() - tables, len(plan) - 1) is not None:
            return tables
    # Any round of the plan leaves room for the rest of it.
    return min(plan, key=lambda tables: _price(tables, prices))


def _cheapest_first(size: int, prices: Mapping[Table, int]) -> Iterator[Tables]:
    """Murty's method: any other lineup keeps the first few tables of this one, and not the next."""
    queue: list[tuple[int, list[Table], list[Table], list[Table]]] = []

    def look(kept: list[Table], barred: list[Table]) -> None:
        seated = {side for table in kept for side in table}
        free = {t: price for t, price in prices.items() if seated.isdisjoint(t) and t not in barred}
        rest = sorted(_cheapest(free))
        if 2 * len(kept + rest) == size:
            heapq.heappush(queue, (_price(kept + rest, prices), kept, rest, barred))

    look([], [])
    effort = EFFORT
    while queue:
        _, kept, rest, barred = heapq.heappop(queue)
        yield frozenset(kept + rest)
        effort -= len(rest) * len(prices)
        if effort < 0:
            return
        for at, table in enumerate(rest):
            look(kept + rest[:at], [*barred, table])


def _cheapest(prices: Mapping[Table, int]) -> Tables:
    """Of the ways to seat as many sides as can be."""
    ceiling = max(prices.values(), default=0) + 1
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*table, ceiling - price) for table, price in prices.items())
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return frozenset((min(table), max(table)) for table in matching)


def _price(tables: Collection[Table], prices: Mapping[Table, int]) -> int:
    return sum(prices[table] for table in tables)
