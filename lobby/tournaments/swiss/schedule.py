"""Looking ahead: can the sides that have not yet met fill so many more rounds?

No quick method is known for every case, so this is a search, which gives up after a set effort.
"""

from collections.abc import Collection, Iterator

Table = tuple[int, int]
Tables = frozenset[Table]

#: In tables tried. Fifteen rounds of the largest field take about a thousand.
EFFORT = 10_000


def schedule(size: int, allowed: Collection[Table], rounds: int) -> list[Tables] | None:
    """Rounds that each seat all of `range(size)`, and use no table twice. None if none is found."""
    opponents: list[set[int]] = [set() for _ in range(size)]
    for one, other in allowed:
        opponents[one].add(other)
        opponents[other].add(one)
    if min(map(len, opponents)) < rounds:
        return None
    return _Search(opponents).rounds(rounds)


def longest_schedule(size: int, allowed: Collection[Table], most_rounds: int) -> list[Tables]:
    found = (schedule(size, allowed, rounds) for rounds in range(most_rounds, 0, -1))
    return next(filter(None, found), [])


class _Search:
    def __init__(self, opponents: list[set[int]]) -> None:
        #: Whom each side may still meet.
        self._opponents = opponents
        self._effort = EFFORT

    def rounds(self, count: int) -> list[Tables] | None:
        if not count:
            return []
        for tables in self._ways_to_seat(frozenset(range(len(self._opponents)))):
            if (later := self.rounds(count - 1)) is not None:
                return [tables, *later]
        return None

    def _ways_to_seat(self, waiting: frozenset[int]) -> Iterator[Tables]:
        """Until the next way is asked for, the sides at this one's tables count as having met."""
        if not waiting:
            yield frozenset()
            return
        # Whoever has the least choice goes first, so that a dead end shows early.
        one = min(waiting, key=lambda side: len(self._opponents[side] & waiting))
        for other in sorted(self._opponents[one] & waiting):
            if not self._effort:
                return
            self._effort -= 1
            self._opponents[one].remove(other)
            self._opponents[other].remove(one)
            for tables in self._ways_to_seat(waiting - {one, other}):
                yield tables | {(min(one, other), max(one, other))}
            self._opponents[one].add(other)
            self._opponents[other].add(one)
