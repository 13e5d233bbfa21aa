"""The pairing rules and the standings, with no database."""

import random
from functools import cached_property
from itertools import combinations

import networkx
import pytest

from lobby.tournaments.swiss import matching
from lobby.tournaments.swiss.contenders import Contender, contenders
from lobby.tournaments.swiss.matching import pair
from lobby.tournaments.swiss.standings import Result, Standing, merits, rank
from tests.tools.benchmarks.pairing import repeats_in

#: Up to this many sides, a lineup is compared with every other.
SMALL = 9


def rounds_of(size, seed, rounds, looks_ahead=False):
    """Each round's field and lineup, in a tournament with blocks, late entries and withdrawals."""
    rng = random.Random(f"{size} {seed}")
    late = min(size - 3, rng.randrange(4))
    sides, gone, decided = list(range(size - late)), set(), []
    blocks = [tuple(rng.sample(range(size), 2)) for _ in range(rng.randrange(size))]
    for rounds_left in range(rounds, 0, -1):
        playing = [line for line in rank(merits(sides, decided)) if line.side not in gone]
        earlier = [[result.side for result in results] for results in decided]
        lineup = pair(contenders(playing, earlier, blocks), rounds_left if looks_ahead else 1, rng)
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

    @cached_property
    def clean_lineups(self):
        clean = (one for one in every_lineup(list(self.lines)) if all(map(self.is_allowed, one)))
        return [set(map(frozenset, lineup)) for lineup in clean]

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


@pytest.mark.parametrize("size", range(SMALL + 1, 129))
@pytest.mark.slow
def test_nor_does_a_field_of_any_size(size):
    check(size, 1, rounds=7)


def clean_rounds(lineups, most):
    """The most of these lineups that share no table."""
    best = 0
    for at, first in enumerate(lineups):
        if best < most:
            rest = [other for other in lineups[at + 1 :] if first.isdisjoint(other)]
            best = max(best, 1 + clean_rounds(rest, most - 1))
    return best


def prospects(now, lineup, rounds_left):
    """The rounds from this one on that can be free of repeats, and then this one's faults."""
    if not all(map(now.is_allowed, lineup)):
        return 0, now.faults(lineup)
    used = set(map(frozenset, lineup))
    later = [tables for tables in now.clean_lineups if used.isdisjoint(tables)]
    return -1 - clean_rounds(later, rounds_left - 1), now.faults(lineup)


@pytest.mark.parametrize("size", range(4, 9))
def test_no_other_lineup_puts_off_a_repeat_for_longer_or_as_long_and_is_better(size):
    for seed, rounds in enumerate([4, 5] * 4):
        for played, (now, lineup) in enumerate(rounds_of(size, seed, rounds, looks_ahead=True)):
            left = rounds - played
            best = min(prospects(now, other, left) for other in every_lineup(list(now.lines)))
            assert prospects(now, lineup, left) == best


@pytest.mark.parametrize(
    ("size", "rounds", "times"),
    [(5, 4, 30), (5, 5, 30), (6, 4, 30), (6, 5, 30), (7, 7, 10), (10, 9, 10), (15, 15, 2)],
)
def test_nobody_meets_twice_while_there_are_opponents_enough(size, rounds, times):
    assert [repeats_in(size, rounds, random.Random(seed)) for seed in range(times)] == [0] * times


def test_nor_when_there_is_no_effort_left_to_find_the_next_cheapest(monkeypatch):
    monkeypatch.setattr(matching, "EFFORT", 0)
    assert not any(repeats_in(6, 5, random.Random(seed)) for seed in range(30))


def test_a_large_field_is_paired_within_its_groups_of_points():
    field = [Contender(side, 1 + side // 8 * 8, 5 - side // 8, 0, [], []) for side in range(40)]
    lineup = pair(field, 3, random.Random(1))
    assert [[side // 8 for side in table] for table in lineup] == [[n // 4] * 2 for n in range(20)]


def test_the_first_round_is_drawn_at_random():
    field = contenders(rank(merits(range(5), [])), [], [])
    drawn = {frozenset(map(frozenset, pair(field, 3, random.Random(seed)))) for seed in range(150)}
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
    assert rank(merits(range(1, 11), decided))[:6] == [
        Standing(1, 1, 1, 0.5, 10),
        Standing(3, 2, 1, 0, 90),
        Standing(7, 2, 1, 0, 90),
        Standing(9, 4, 1, 0, 50),
        Standing(5, 5, 1, 0, 0),
        Standing(2, 6, 0.5, 1.5, -10),
    ]
