"""The backups that a site on SQLite takes by itself. Their names are the only record of them."""

import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat

from dominoes_site.backups import BackupError, back_up
from dominoes_site.config import locks
from dominoes_site.upkeep import disk

DAY = timedelta(days=1)
DAILY = "daily"
#: Of daily ones, and of others. They are counted, so a month switched off costs a site none.
KEPT = 7
LOCK_WAIT_SECONDS = 600
#: Another process may have read the time later, and yet have had its turn first.
LEEWAY = timedelta(hours=1)


class Backup(NamedTuple):
    file: Path
    taken_at: datetime
    occasion: str


class Archive:
    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder: Path = settings.DOMINOES_HOME / "backups"

    def backups(self, now: datetime) -> list[Backup]:
        """Newest first. Any that a wrong clock dated in the future come last."""
        name = rf"{re.escape(self.database.stem)}-(\d{{8}}T\d{{6}}Z)-(daily|migration-\d+)\.backup"
        found = []
        with suppress(OSError):
            for file in self.folder.iterdir():
                if parts := re.fullmatch(name, file.name):
                    with suppress(ValueError):
                        found.append(Backup(file, datetime.fromisoformat(parts[1]), parts[2]))
        found.sort(key=lambda one: (one.taken_at < now + LEEWAY, one.taken_at), reverse=True)
        return found

    def take_daily(self, now: datetime) -> None:
        """Unless there is one from the last 24 hours."""
        if self._is_due(now):
            with self._locked():
                if self._is_due(now):
                    self._take(DAILY, now)

    def take_before_migrating(self, last_applied: int, now: datetime) -> None:
        """A migration that fails again and again replaces its own backup, and no other."""
        with self._locked():
            self._take(f"migration-{last_applied}", now)

    def _is_due(self, now: datetime) -> bool:
        dailies = (one for one in self.backups(now) if one.occasion == DAILY)
        return not any(now - DAY < one.taken_at < now + LEEWAY for one in dailies)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with locks.holding(self.folder / ".lock", wait_seconds=LOCK_WAIT_SECONDS):
                yield
        except OSError as error:
            raise BackupError(error.strerror) from error
        except sqlite3.Error as error:
            raise BackupError(error) from error

    def _take(self, occasion: str, now: datetime) -> None:
        # Whatever a killed process left here goes first, so it can't pile up.
        drafts = self.folder / ".unfinished"
        shutil.rmtree(drafts, ignore_errors=True)
        self._make_room(now)
        drafts.mkdir(mode=0o700)
        name = f"{self.database.stem}-{now.astimezone(UTC):%Y%m%dT%H%M%SZ}-{occasion}.backup"
        try:
            back_up(self.database, settings.SECRET_KEY, drafts / name)
            (drafts / name).replace(self.folder / name)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
        self._prune(now)

    def _make_room(self, now: datetime) -> None:
        """Gives up the oldest, but never the newest, and none unless that will be enough."""
        room = disk.room_at(self.folder)
        lacking = room.backup + room.spare - room.free
        older, to_go = self.backups(now)[1:], []
        while lacking > 0 and older:
            to_go.append(older.pop().file)
            lacking -= to_go[-1].stat().st_size
        if lacking > 0:
            wanted, free = filesizeformat(room.backup + room.spare), filesizeformat(room.free)
            raise BackupError(f"it needs {wanted} free, and the disk has {free}")
        for file in to_go:
            file.unlink()

    def _prune(self, now: datetime) -> None:
        """Keeps a week of daily ones, and those of the migrations since the first of them."""
        dailies = 0
        migrations: set[str] = set()
        for one in self.backups(now):
            if dailies == KEPT:
                one.file.unlink()
            elif one.occasion == DAILY:
                dailies += 1
            elif one.occasion in migrations or len(migrations) == KEPT:
                one.file.unlink()
            else:
                migrations.add(one.occasion)
