"""A backup is a copy of the SQLite database, with one more table for the secret key."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db.migrations.loader import MigrationLoader

KEY_TABLE = "backup_secret_key"


class BackupError(Exception):
    """Says what is wrong, in a sentence for the operator."""


def shown(path: Path) -> str:
    """A file's name need not be UTF-8, but what is printed must be."""
    return os.fsencode(path).decode(errors="backslashreplace")


def has_database(path: Path) -> bool:
    """A command that only connected leaves a file with no tables, which does not count."""
    if not path.exists():
        return False
    with closing(sqlite3.connect(path, timeout=20)) as database:
        return bool(_tables(database))


def back_up(source: Path, secret_key: str, file: Path) -> None:
    with _draft_of(file) as draft:
        with closing(sqlite3.connect(source, timeout=20)) as database:
            # Unlike a copy of its pages, this leaves out whatever has been deleted.
            database.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(draft)])
        with closing(sqlite3.connect(draft)) as copy, copy:
            # A backup that was put in place by hand has brought its table along.
            copy.execute(f"DROP TABLE IF EXISTS {KEY_TABLE}")
            copy.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS key", [secret_key])


@contextmanager
def restoring(file: Path, target: Path) -> Iterator[str | None]:
    """Gives the backup's key, if it has one. The database is in place only once the block ends."""
    with _draft_of(target) as draft, closing(sqlite3.connect(draft)) as copy:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as backup:
            _check(backup, file.stat().st_size)
            backup.backup(copy)
        secret_key = None
        if KEY_TABLE in _tables(copy):
            [(secret_key,)] = copy.execute(f"SELECT key FROM {KEY_TABLE}")
            copy.execute(f"DROP TABLE {KEY_TABLE}")
        yield secret_key


def key_fits(path: Path, secret_key: str) -> bool:
    """Whether the newest session of this database, if it has any, was signed with this key."""
    newest = "SELECT session_data FROM django_session ORDER BY expire_date DESC LIMIT 1"
    signer = signing.Signer(key=secret_key, salt=SessionStore().key_salt)
    with closing(sqlite3.connect(path, timeout=20)) as database:
        try:
            for (session,) in database.execute(newest):
                signer.unsign(session)
        except signing.BadSignature:
            return False
    return True


def _check(backup: sqlite3.Connection, size: int) -> None:
    if not {"django_migrations", "django_session", "games_match"} <= _tables(backup):
        raise BackupError("it is not a backup of Dominoes")
    [(page_size,)] = backup.execute("PRAGMA page_size")
    # SQLite would fill a last page that was cut short with zeros.
    if size % page_size or backup.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
        raise BackupError("it is damaged")
    known = MigrationLoader(None)
    for app, name in backup.execute("SELECT app, name FROM django_migrations").fetchall():
        if app in known.migrated_apps and (app, name) not in known.disk_migrations:
            raise BackupError("it is from a later release, so upgrade Dominoes first")


def _tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT tbl_name FROM sqlite_master")}


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """A private file that becomes `path` if all goes well, and otherwise leaves no trace."""
    with TemporaryDirectory(dir=path.absolute().parent, prefix=".dominoes-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft
        draft.replace(path)
