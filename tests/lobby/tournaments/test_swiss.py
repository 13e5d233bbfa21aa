"""The pairing rules and the standings, with no database."""

import random
import subprocess
import sys
from itertools import combinations

import networkx
import pytest
from django.conf import settings

from lobby.tournaments.swiss.contenders import Contender, contenders
from lobby.tournaments.swiss.matching import pair
from lobby.tournaments.swiss.standings import Result, Standing, rank
from tests.support.site import site_environment

#: Up to this many sides, a lineup is compared with every other.
SMALL = 9


def rounds_of(size, seed, rounds):
    """Each round's field and lineup, in a tournament with blocks, late entries and withdrawals."""
    rng = random.Random(f"{size} {seed}")
    late = min(size - 3, rng.randrange(4))
    sides, gone, decided = list(range(size - late)), set(), []
    blocks = [tuple(rng.sample(range(size), 2)) for _ in range(rng.randrange(size))]
    for _ in range(rounds):
        playing = [line for line in rank(sides, decided) if line.side not in gone]
        earlier = [[result.side for result in results] for results in decided]
        lineup = pair(contenders(playing, earlier, blocks), rng)
        yield Round(playing, earlier, blocks), lineup
        for table in lineup:
            points = rng.choice([(1, 0), (0, 1), (1, 0), (0, 1), (0.5, 0.5), (0, 0)])
            points = points if len(table) == 2 else (1,)
            decided.append(
                [Result(*own, rng.randrange(99)) for own in zip(table, points, strict=True)]
            )
        sides += range(len(sides), min(size, len(sides) + 2))
        if len(playing) > 3 and rng.random() < 0.4:
            gone.add(rng.choice(playing).side)


class Round:
    """The rules, stated afresh from the results and not from what the pairing was given."""

    def __init__(self, standings, earlier, blocks):
        self.lines = {line.side: line for line in standings}
        self.earlier = [frozenset(sides) for sides in earlier]
        self.blocks = set(map(frozenset, blocks))
        self.forbidden = self.blocks.union(self.earlier)

    def is_allowed(self, table):
        return frozenset(table) not in self.forbidden

    def has_clean_lineup(self, bye=None):
        sides = set(self.lines) - {bye}
        graph = networkx.Graph(filter(self.is_allowed, combinations(sides, 2)))
        return 2 * len(networkx.max_weight_matching(graph)) == len(sides)

    def faults(self, lineup):
        """In the order in which they matter."""
        tables = list(map(frozenset, lineup))
        points = [[self.lines[side].points for side in table] for table in lineup]
        return (
            sum(table in self.blocks for table in tables),
            sum(map(self.earlier.count, tables)),
            -sum(self.lines[table[0]].rank for table in lineup if len(table) == 1),
            sum((max(both) - min(both)) ** 2 for both in points),
        )


def every_lineup(sides):
    if len(sides) % 2:
        for bye in sides:
            yield from ([*rest, [bye]] for rest in every_lineup([s for s in sides if s != bye]))
    elif not sides:
        yield []
    else:
        for other in sides[1:]:
            rest = [side for side in sides[1:] if side != other]
            yield from ([[sides[0], other], *tables] for tables in every_lineup(rest))


def check(size, seed, rounds):
    for now, lineup in rounds_of(size, seed, rounds):
        assert sorted(side for table in lineup for side in table) == sorted(now.lines)
        assert [len(table) for table in lineup] == [2] * (len(now.lines) // 2) + [1] * (
            len(now.lines) % 2
        )
        if len(now.lines) <= SMALL:
            assert now.faults(lineup) == min(map(now.faults, every_lineup(list(now.lines))))
            continue
        may_rest = [side for side in now.lines if now.is_allowed([side])]
        byes = may_rest if len(now.lines) % 2 else [None]
        if not all(map(now.is_allowed, lineup)):
            assert not any(map(now.has_clean_lineup, byes))
        elif len(now.lines) % 2:
            lower = [side for side in byes if now.lines[side].rank > now.lines[lineup[-1][0]].rank]
            assert not any(map(now.has_clean_lineup, lower))


@pytest.mark.parametrize("size", range(3, SMALL + 1))
def test_no_other_lineup_of_a_small_field_is_better(size):
    for seed in range(4):
        check(size, seed, rounds=size + 1)


@pytest.mark.parametrize(
    ("size", "rounds"), [(10, 10), (13, 13), (16, 8), (33, 6), (64, 4), (128, 4)]
)
def test_a_large_field_breaks_no_rule_that_it_could_keep(size, rounds):
    check(size, 0, rounds)


@pytest.mark.slow
@pytest.mark.parametrize("size", range(SMALL + 1, 129))
def test_nor_does_a_field_of_any_size(size):
    check(size, 1, rounds=7)


def test_a_large_field_is_paired_within_its_groups_of_points():
    field = [Contender(side, 1 + side // 8 * 8, 5 - side // 8, 0, [], []) for side in range(40)]
    lineup = pair(field, random.Random(1))
    assert [[side // 8 for side in table] for table in lineup] == [[n // 4] * 2 for n in range(20)]


def test_the_first_round_is_drawn_at_random():
    field = contenders(rank(range(5), []), [], [])
    drawn = {frozenset(map(frozenset, pair(field, random.Random(seed)))) for seed in range(150)}
    assert len(drawn) == len(list(every_lineup(list(range(5))))) == 15


def test_ties_go_by_opponents_points_then_by_difference_and_then_share_a_rank():
    decided = [
        [Result(1, 1, 100), Result(2, 0, 90)],
        [Result(3, 1, 100), Result(4, 0, 10)],
        [Result(5, 1)],
        [Result(2, 0.5, 7), Result(6, 0.5, 7)],
        [Result(7, 1, 100), Result(8, 0, 10)],
        [Result(9, 1, 100), Result(10, 0, 50)],
    ]
    assert rank(range(1, 11), decided)[:6] == [
        Standing(1, 1, 1, 0.5, 10),
        Standing(3, 2, 1, 0, 90),
        Standing(7, 2, 1, 0, 90),
        Standing(9, 4, 1, 0, 50),
        Standing(5, 5, 1, 0, 0),
        Standing(2, 6, 0.5, 1.5, -10),
    ]


def test_the_site_pairs_without_loading_the_library_itself():
    program = """
import sys, django
django.setup()
import dominoes_site.routing, dominoes_site.urls
from lobby.tournaments.tasks import pair_apart
print(pair_apart([(1, 1, 0, 1, [], []), (2, 2, 0, 0, [], []), (3, 3, 0, 1, [], [])]))
print("networkx" in sys.modules)
"""
    environment = site_environment(DOMINOES_HOME=settings.DOMINOES_HOME)
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.splitlines() == ["[[1, 3], [2]]", "False"]
