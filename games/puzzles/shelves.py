"""The puzzles that the site serves. They were found beforehand, so no page waits for one.

Players' progress names a puzzle by its line in `stock/`, so lines may only be added.
"""

import gzip
import json
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from games.models import Shelf
from games.puzzles.puzzle import Puzzle

FOLDER = Path(__file__).with_name("stock")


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


def is_open(shelf: Shelf, number: int, now: datetime) -> bool:
    """Yesterday's daily puzzle is, since midnight UTC falls in many players' evening."""
    if shelf == Shelf.DAILY:
        return day_of(now) - number in (0, 1)
    return 1 <= number <= size_of(shelf)
