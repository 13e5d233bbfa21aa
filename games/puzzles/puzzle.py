"""A puzzle, and the line of JSON that it is written as."""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games.engine import Move, Record, State, replay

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
