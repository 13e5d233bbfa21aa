"""Which backups a site takes and keeps, on a small database of its own."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from dominoes_site.backups import BackupError
from dominoes_site.upkeep import archive as archiving
from dominoes_site.upkeep import disk as disks
from dominoes_site.upkeep.archive import DAY, Archive

START = datetime(2030, 1, 1, 12, tzinfo=UTC)
SPARE = disks.MOST_SPARE_BYTES


@pytest.fixture
def database(home):
    with closing(sqlite3.connect(home / "club.sqlite3", timeout=0, isolation_level=None)) as club:
        club.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE moves AS SELECT zeroblob(200000) AS move"
        )
        yield club


@pytest.fixture
def archive(home, database, disk, monkeypatch):
    monkeypatch.setattr(disks, "sqlite_file", lambda: home / "club.sqlite3")
    return Archive(home / "club.sqlite3")


def run_for(archive, days, hours=(0,)):
    for day in days:
        for hour in hours:
            archive.take_daily(START + timedelta(days=day, hours=hour))


def kept(archive, occasion="daily"):
    """The day of each, oldest first."""
    backups = archive.backups(START + 1000 * DAY)
    return sorted((one.taken_at - START).days for one in backups if occasion in one.occasion)


def moves_in(file):
    with closing(sqlite3.connect(file)) as backup:
        return backup.execute("SELECT count(*) FROM moves").fetchone()[0]


def test_one_is_taken_each_day_and_a_week_of_them_kept(archive):
    run_for(archive, range(10), hours=(0, 1, 23))
    assert kept(archive) == [3, 4, 5, 6, 7, 8, 9]
    assert all(path.stat().st_mode & 0o077 == 0 for path in archive.folder.glob("*.backup"))
    assert archive.folder.stat().st_mode & 0o077 == 0


def test_a_month_switched_off_costs_only_the_oldest(archive):
    run_for(archive, [*range(7), 37])
    assert kept(archive) == [1, 2, 3, 4, 5, 6, 37]


def test_a_clock_that_was_once_far_ahead_stops_no_backup(archive):
    run_for(archive, [900, *range(7)])
    assert kept(archive) == [0, 1, 2, 3, 4, 5, 6]


def test_an_operators_own_files_are_left_alone(archive):
    run_for(archive, [0])
    names = ["mine.backup", "other-20200101T000000Z-daily.backup"]
    own = [archive.folder / name for name in [*names, "club-20209999T000000Z-daily.backup"]]
    for file in own:
        file.touch()
    run_for(archive, range(9))
    assert all(file.exists() for file in own)


def test_a_migration_that_keeps_failing_pushes_out_no_other_backup(archive):
    run_for(archive, range(7))
    archive.take_before_migrating(40, START + 7 * DAY)
    for restart in range(1, 20):
        archive.take_before_migrating(41, START + 7 * DAY + timedelta(seconds=5 * restart))
    assert (kept(archive), kept(archive, "migration")) == ([0, 1, 2, 3, 4, 5, 6], [7, 7])
    run_for(archive, range(8, 14))
    assert kept(archive, "migration") == [7, 7]
    run_for(archive, [14])
    assert kept(archive, "migration") == []


def test_many_migrations_in_a_day_keep_no_more_than_seven(archive):
    for step in range(10):
        archive.take_before_migrating(step, START + timedelta(minutes=step))
    assert len(kept(archive, "migration")) == 7


def test_a_small_disk_keeps_fewer_and_always_has_room_to_spare(archive, disk):
    disk.size = SPARE + 700_000
    for day in range(6):
        run_for(archive, [day])
        assert disks.room_at(archive.folder).free >= SPARE
    assert kept(archive) == [3, 4, 5]


def test_a_full_disk_gets_no_backup_and_loses_none(archive, disk):
    run_for(archive, range(3))
    disk.size = SPARE + 300_000
    with pytest.raises(BackupError, match=r"it needs 500\.2\sMB free, and the disk has 499\.7"):
        run_for(archive, [3])
    assert kept(archive) == [0, 1, 2]


def test_a_half_written_file_never_counts_and_never_stays(archive, monkeypatch):
    def run_out_of_room(source, key, file):
        file.write_text("half")
        raise sqlite3.OperationalError("database or disk is full")

    run_for(archive, [0])
    left_by_a_kill = archive.folder / ".unfinished" / "draft"
    left_by_a_kill.parent.mkdir()
    left_by_a_kill.write_text("half")
    monkeypatch.setattr(archiving, "back_up", run_out_of_room)
    with pytest.raises(BackupError, match="disk is full"):
        run_for(archive, [1])
    names = sorted(path.name for path in archive.folder.iterdir())
    assert names == [".lock", "club-20300101T120000Z-daily.backup"]


def test_of_several_at_once_one_takes_the_days(archive):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(archive.take_daily, [START + timedelta(seconds=n) for n in range(4)]))
    assert kept(archive) == [0]


def test_a_backup_needs_no_lock_that_a_move_does(archive, database):
    database.execute("BEGIN IMMEDIATE")
    database.execute("INSERT INTO moves VALUES ('not yet made')")
    run_for(archive, [0])
    database.execute("COMMIT")
    assert moves_in(archive.backups(START)[0].file) == 1
