"""Judging a player's moves in a puzzle, and keeping how far they have got."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from games.engine import Move, State
from games.models import Attempt, Shelf
from games.puzzles.best_play import DUEL, best_line, best_move, outcome_of
from games.puzzles.puzzle import Puzzle
from games.puzzles.shelves import puzzle_at
from games.puzzles.solver import Outcome, Solver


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
