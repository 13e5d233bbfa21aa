"""What a process makes sure of before it takes any work. Each check notes its `faults`."""

import logging
import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from redis import RedisError

from dominoes_site.config import faults, locks
from dominoes_site.config.locations import KEY_FILE
from dominoes_site.config.logs import first_line
from dominoes_site.config.redis_clients import ping

logger = logging.getLogger(__name__)

#: Any number will do, so long as every release uses the same one.
MIGRATION_LOCK = 0x646F6D696E6F
MIGRATION_LOCK_POLL_SECONDS = 0.2


def check_settings() -> None:
    """No command runs on malformed settings. `serve` first looks for what else is wrong."""
    if sys.argv[1:2] != ["serve"]:
        faults.refuse_if_any()


def check_services() -> None:
    try:
        settings.SECRET_KEY  # noqa: B018 (Django raises on reading an empty one)
    except ImproperlyConfigured:
        faults.note(_why_no_key(settings.DOMINOES_HOME))
    if connection.vendor == "postgresql":
        _check_postgresql()
    elif _is_on_sqlite():
        _check_sqlite(Path(connection.settings_dict["NAME"]))
    if settings.REDIS_URL:
        try:
            ping(settings.REDIS_URL)
        except (RedisError, TypeError) as error:
            faults.note(f"The Redis at REDIS_URL can't be used: {first_line(error)}")


def check_shared_services(what: str) -> None:
    if _is_on_sqlite() or not (settings.REDIS_URL or faults.is_noted("REDIS_URL")):
        faults.note(f"{what} needs PostgreSQL at DATABASE_URL, and Redis at REDIS_URL.")


def refuse_unless_ready() -> None:
    """For Daphne's and Celery's own commands, which don't migrate."""
    check_services()
    faults.refuse_if_any()
    executor = MigrationExecutor(connection)
    is_behind = bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
    connection.close()
    if is_behind:
        faults.refuse_to_start(faults.NOT_MIGRATED)


def migrate() -> None:
    """Processes that start together take turns."""
    with ExitStack() as stack:
        stack.callback(connection.close)
        try:
            if connection.vendor == "postgresql":
                _take_migration_lock(stack.enter_context(closing(_connect_to_postgresql())))
            call_command("migrate", verbosity=0, interactive=False)
        except (DatabaseError, psycopg.Error) as error:
            faults.refuse_to_start(f"The database can't be migrated: {first_line(error)}")
        except CommandError as error:
            faults.refuse_to_start(str(error))


@contextmanager
def sole_server() -> Iterator[None]:
    """Two servers on one SQLite file could not pass pushes or tasks to each other."""
    with ExitStack() as stack:
        if _is_on_sqlite():
            path = Path(connection.settings_dict["NAME"]).resolve()
            try:
                stack.enter_context(locks.holding(Path(f"{path}.lock"), wait_seconds=0))
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    faults.note(
                        f"Another `dominoes serve` is using {path}. "
                        "Stop it, or set another DOMINOES_HOME."
                    )
                elif os.access(path.parent, os.W_OK):
                    faults.note(f"{path}.lock can't be used: {first_line(error)}")
        yield


def _is_on_sqlite() -> bool:
    """By choice, and not for want of a setting that could be read."""
    is_misread = faults.is_noted("DATABASE_URL") or faults.is_noted("DOMINOES_HOME")
    return connection.vendor == "sqlite" and not is_misread


def _why_no_key(home: Path) -> str:
    if os.path.exists(home / KEY_FILE):
        return f"The secret key in DOMINOES_HOME ({home / KEY_FILE}) is empty or can't be read."
    return f"The secret key can't be stored in DOMINOES_HOME ({home})."


def _take_migration_lock(holder: psycopg.Connection[Any]) -> None:
    """For a transaction, not a session, since PgBouncer's sessions outlive their clients."""

    def is_taken() -> bool:
        holder.execute("BEGIN")
        answer = holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        if answer.fetchone() == (True,):
            return True
        # Those who wait must leave a pooler's connections free for the one who migrates.
        holder.execute("ROLLBACK")
        return False

    if not is_taken():
        logger.warning("Waiting for another process to finish migrating")
        while not is_taken():
            time.sleep(MIGRATION_LOCK_POLL_SECONDS)


def _check_sqlite(path: Path) -> None:
    setting = "DATABASE_URL" if settings.DATABASE_URL else "DOMINOES_HOME"
    try:
        if not path.exists():
            path.touch(mode=0o600)
        # Not opened here: closing any descriptor of the file would drop this process's locks on it.
        if not os.access(path.parent, os.W_OK) or not os.access(path, os.W_OK):
            raise PermissionError("it can't be written")
        with closing(sqlite3.connect(path, timeout=20)) as database:
            database.execute("PRAGMA schema_version")
    except (OSError, sqlite3.Error) as error:
        # SQLite's own word for it is "disk I/O error".
        why = "its disk is full" if _is_full(path.parent) else first_line(error)
        faults.note(f"The database in {setting} ({path}) can't be used: {why}")


def _is_full(folder: Path) -> bool:
    return os.access(folder, os.W_OK | os.X_OK) and shutil.disk_usage(folder).free < 1024 * 1024


def _check_postgresql() -> None:
    try:
        _connect_to_postgresql().close()
    except (psycopg.Error, ImproperlyConfigured) as error:
        faults.note(f"The PostgreSQL at DATABASE_URL can't be used: {first_line(error)}")


def _connect_to_postgresql() -> psycopg.Connection[Any]:
    """Past the pool, which would only time out and not say why."""
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)
