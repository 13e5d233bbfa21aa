"""A player's attempts at puzzles: judging their moves, their streak, and what comes next."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, count
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from games.engine import Move, State
from games.models import Attempt, Shelf
from games.puzzles.shelves import Puzzle, puzzle_at, size_of
from games.puzzles.solver import DUEL, Outcome, Solver, best_line, best_move, outcome_of


class Verdict(NamedTuple):
    wins: bool
    #: The positions that follow the move: up to the player's next turn, or its whole refutation.
    line: list[State]


def attempt_of(player: User | None, shelf: Shelf, number: int) -> Attempt:
    """An unsaved one, if they have not begun."""
    found = player and player.attempts.filter(shelf=shelf, number=number).first()
    return found or Attempt(shelf=shelf, number=number)


def puzzle_of(attempt: Attempt) -> Puzzle:
    return puzzle_at(Shelf(attempt.shelf), attempt.number)


def position_of(attempt: Attempt) -> State:
    state = puzzle_of(attempt).start
    for move in attempt.moves:
        state = DUEL.apply(state, Move.parse(move))
    return state


@contextmanager
def changing(player: User, shelf: Shelf, number: int, now: datetime) -> Iterator[Attempt]:
    with transaction.atomic():
        attempts = Attempt.objects.select_for_update()
        attempt, _ = attempts.get_or_create(
            user=player, shelf=shelf, number=number, defaults={"changed_at": now}
        )
        yield attempt
        attempt.changed_at = now
        attempt.save()


def try_move(attempt: Attempt, move: Move) -> Verdict:
    """Any move that still wins is kept, with the best defence to it."""
    solver, state = Solver(), position_of(attempt)
    after = DUEL.apply(state, move)
    if outcome_of(solver, state, move) is not Outcome.WIN:
        if (wrong := f"{len(attempt.moves)} {move}") not in attempt.wrong_moves:
            attempt.wrong_moves.append(wrong)
        return Verdict(False, best_line(solver, after))
    line = [after] if after.turn is None else [after, DUEL.apply(after, best_move(solver, after))]
    attempt.moves += [str(each.events[-1].move) for each in line]
    attempt.solved = line[-1].turn is None
    return Verdict(True, line)


def adopt_attempts(guest: User, account: User) -> None:
    """Where both tried a puzzle, the account's attempt stays unless only the guest solved it."""
    for attempt in guest.attempts.all():
        with transaction.atomic():
            same = account.attempts.filter(shelf=attempt.shelf, number=attempt.number)
            if attempt.solved:
                same.filter(solved=False).delete()
            if not same.exists():
                attempt.user = account
                attempt.save()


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
