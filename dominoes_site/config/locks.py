"""A lock between the processes of one machine."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def holding(file: Path, *, wait_seconds: float) -> Iterator[None]:
    """SQLite's own lock, on an empty file: it works on every system, and ends with the process.

    Raises `sqlite3.OperationalError` if it can't be had.
    """
    with closing(sqlite3.connect(file, timeout=wait_seconds)) as lock:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        yield
