"""The puzzles that the site serves. They were found beforehand, so no page waits for one.

Players' progress names a puzzle by its line in `stock/`, so lines may only be added.
"""

import gzip
import json
from bisect import bisect
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from games.engine import Move, Record, State, replay
from games.models import Shelf

FOLDER = Path(__file__).with_name("stock")
DIFFICULTIES = (1, 2, 3)
#: The size of proof from which a puzzle has each difficulty, and then from which it is no puzzle.
PROOF_SIZES = (3, 8, 20, 81)


@dataclass(frozen=True)
class Puzzle:
    #: A Duel that stops with the solver on turn.
    record: Record
    solution: Move
    difficulty: int

    @cached_property
    def start(self) -> State:
        return replay(self.record)

    @property
    def seat(self) -> int:
        assert self.start.turn is not None
        return self.start.turn

    def to_json(self) -> dict[str, Any]:
        record, solution = self.record.to_json(), str(self.solution)
        return {"record": record, "solution": solution, "difficulty": self.difficulty}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Puzzle":
        record, solution = Record.from_json(data["record"]), Move.parse(data["solution"])
        return Puzzle(record, solution, data["difficulty"])


def difficulty_of(proof_size: int) -> int | None:
    difficulty = bisect(PROOF_SIZES, proof_size)
    return difficulty if difficulty in DIFFICULTIES else None


@cache
def lines_of(shelf: Shelf) -> list[bytes]:
    return gzip.decompress((FOLDER / f"{shelf}.jsonl.gz").read_bytes()).splitlines()


def size_of(shelf: Shelf) -> int:
    return len(lines_of(shelf))


def puzzle_at(shelf: Shelf, number: int) -> Puzzle:
    return Puzzle.from_json(json.loads(lines_of(shelf)[(number - 1) % size_of(shelf)]))


def day_of(now: datetime) -> int:
    """The number of the daily puzzle, which changes for everyone at midnight UTC."""
    return now.astimezone(UTC).toordinal()


def next_midnight(now: datetime) -> datetime:
    return datetime.fromordinal(day_of(now) + 1).replace(tzinfo=UTC)


def is_open(shelf: Shelf, number: int, now: datetime) -> bool:
    """Yesterday's daily puzzle is, since midnight UTC falls in many players' evening."""
    if shelf == Shelf.DAILY:
        return day_of(now) - number in (0, 1)
    return 1 <= number <= size_of(shelf)
