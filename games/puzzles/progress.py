"""What a player's attempts add up to: a streak, and the puzzle that comes next."""

from dataclasses import dataclass
from itertools import chain, count

from accounts.models import User
from games.models import Shelf
from games.puzzles.shelves import size_of


@dataclass(frozen=True)
class Days:
    """The daily puzzles that a player has solved."""

    solved: frozenset[int]
    today: int

    @property
    def has_today(self) -> bool:
        return self.today in self.solved

    @property
    def streak(self) -> int:
        """Today's puzzle adds to it, but does not end it by being unsolved."""
        return self._run_to(self.today if self.has_today else self.today - 1)

    @property
    def best_streak(self) -> int:
        return max(
            (self._run_to(day) for day in self.solved if day + 1 not in self.solved), default=0
        )

    @property
    def streak_at_stake(self) -> int:
        """The streak that yesterday's puzzle would still mend."""
        return 0 if self.today - 1 in self.solved else self._run_to(self.today - 2)

    def _run_to(self, day: int) -> int:
        return next(length for length in count() if day - length not in self.solved)


def solved_by(player: User | None, shelf: Shelf) -> frozenset[int]:
    if player is None:
        return frozenset()
    solved = player.attempts.filter(shelf=shelf, solved=True)
    return frozenset(solved.values_list("number", flat=True))


def next_number(player: User | None, shelf: Shelf) -> int:
    """The first unsolved puzzle from the one last worked on, going round the shelf."""
    latest = player and player.attempts.filter(shelf=shelf).order_by("changed_at").last()
    start, solved = latest.number if latest else 1, solved_by(player, shelf)
    numbers = chain(range(start, size_of(shelf) + 1), range(1, start))
    return next((number for number in numbers if number not in solved), 1)
