import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine import Ending
from games.models import Shelf
from games.puzzles.shelves import Puzzle, difficulty_of, lines_of, puzzle_at, size_of
from games.puzzles.solver import Position, Solver, best_line, best_move
from games.puzzles.words import why_it_wins
from tests.games.puzzles.plain import DUEL, effect, sort_moves

DIFFICULTIES = {Shelf.DAILY: 2, Shelf.EASY: 1, Shelf.MEDIUM: 2, Shelf.HARD: 3}


def some_of(shelf, count):
    return [puzzle_at(shelf, 1 + index * size_of(shelf) // count) for index in range(count)]


def check(puzzle):
    state = puzzle.start
    winning, failing = sort_moves(state)
    assert (state.game, state.pile) == ("duel", ())
    assert {effect(state, move) for move in winning} == {effect(state, puzzle.solution)}
    assert puzzle.solution in winning
    assert puzzle.difficulty == difficulty_of(Solver().proof_size(Position.of(state, state.turn)))
    assert failing


def is_trap(puzzle):
    return (
        max(move.tile.pips for move in DUEL.legal_moves(puzzle.start)) > puzzle.solution.tile.pips
    )


@pytest.mark.parametrize("shelf", Shelf)
def test_a_plain_solver_agrees_on_500_of_the_puzzles_that_are_served(shelf):
    puzzles = some_of(shelf, 125)
    for puzzle in puzzles:
        check(puzzle)
    assert {puzzle.difficulty for puzzle in puzzles} == {DIFFICULTIES[shelf]}


@pytest.mark.parametrize("shelf", Shelf)
@pytest.mark.slow
def test_the_heaviest_tile_fails_two_thirds_of_each_shelf(shelf):
    puzzles = some_of(shelf, size_of(shelf))
    assert sum(map(is_trap, puzzles)) >= 2 / 3 * len(puzzles)


def test_no_puzzle_is_served_twice():
    lines = [line for shelf in Shelf for line in lines_of(shelf)]
    assert len(set(lines)) == len(lines)


def printed(*arguments):
    call_command("puzzles", *arguments, stdout=(output := StringIO()))
    return output.getvalue().splitlines()


def test_the_command_prints_true_puzzles_from_its_seed_with_no_database():
    lines = printed("--count=12", "--seed=5")
    assert list(json.loads(lines[0])) == ["record", "solution", "difficulty"]
    puzzles = [Puzzle.from_json(json.loads(line)) for line in lines]
    for puzzle in puzzles:
        check(puzzle)
    assert sum(map(is_trap, puzzles)) >= 8
    assert printed("--count=2", "--seed=5") == lines[:2] != printed("--count=2", "--seed=6")
    assert json.loads(*printed("--count=1", "--difficulty=2"))["difficulty"] == 2


def test_the_command_refuses_a_count_out_of_range():
    with pytest.raises(CommandError, match="--count must be from 0 to"):
        printed("--count=-1")


def test_every_reason_is_true_of_the_position():
    said = set()
    for puzzle in some_of(Shelf.MEDIUM, 60):
        solver = Solver()
        line = best_line(solver, puzzle.start)
        assert line[-1].winners == (puzzle.seat,)
        end = line[-1].results[-1]
        for state, after in zip(line[::2], line[1::2], strict=False):
            reason = why_it_wins(solver, state, best_move(solver, state))
            replies = {move.tile for move in DUEL.legal_moves(after) if move.tile}
            claims = {
                "last tile": not after.hands[puzzle.seat],
                "That blocks": after.turn is None and end.ending is Ending.BLOCKED,
                "must pass": after.turn is not None and not replies,
                f"only its {min(replies, default='')}": len(replies) == 1,
                f"has {len(replies)} tiles": len(replies) > 1,
                "go out first": after.turn is not None and end.ending is Ending.WENT_OUT,
            }
            assert {words: words in reason for words in claims} == claims
            if end.ending is Ending.BLOCKED:
                assert f" {end.pips[puzzle.seat]} to {end.pips[1 - puzzle.seat]}." in reason
            said |= {re.sub(r"[\d-]", "", words) for words in claims if claims[words]}
    assert len(said) == len(claims)
