"""How much of a disk the site wants left free."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection

MOST_SPARE_BYTES = 500 * 1024 * 1024


class Room(NamedTuple):
    """In bytes."""

    free: int
    #: What one backup takes.
    backup: int
    #: What no backup may use. A migration can need the database's size again.
    spare: int

    @property
    def is_low(self) -> bool:
        """It is so well before a backup has to be refused."""
        return self.free < self.backup + 2 * self.spare


def sqlite_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def room_at(folder: Path) -> Room:
    usage = shutil.disk_usage(folder)
    size = _bytes_in_use(database) if (database := sqlite_file()) else 0
    return Room(usage.free, size, max(size, min(usage.total // 10, MOST_SPARE_BYTES)))


def data_folder() -> Path:
    """The database's, or else the nearest to `DOMINOES_HOME` that exists."""
    inmost: Path = sqlite_file() or settings.DOMINOES_HOME
    return next(folder for folder in (inmost, *inmost.parents) if os.path.isdir(folder))


def _bytes_in_use(database: Path) -> int:
    pages = "pragma_page_count, pragma_freelist_count, pragma_page_size"
    with closing(sqlite3.connect(database, timeout=20)) as reader:
        [(size,)] = reader.execute(f"SELECT (page_count - freelist_count) * page_size FROM {pages}")
    return int(size)
