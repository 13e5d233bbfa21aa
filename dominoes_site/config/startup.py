"""What a process makes sure of before it takes any work."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from redis import RedisError

from dominoes_site.config.environment import refuse_to_start
from dominoes_site.config.logs import first_line
from dominoes_site.config.redis_clients import ping

logger = logging.getLogger(__name__)

#: Any number will do, so long as every release uses the same one.
MIGRATION_LOCK = 0x646F6D696E6F
MIGRATION_LOCK_POLL_SECONDS = 0.2


def check_services() -> None:
    try:
        settings.SECRET_KEY  # noqa: B018 (Django raises on reading an empty one)
    except ImproperlyConfigured:
        refuse_to_start(f"DOMINOES_HOME ({settings.DOMINOES_HOME}) can't hold the secret key.")
    if connection.vendor == "sqlite":
        _check_sqlite(Path(connection.settings_dict["NAME"]))
    else:
        _connect_to_postgresql().close()
    if settings.REDIS_URL:
        try:
            ping(settings.REDIS_URL)
        except (RedisError, TypeError) as error:
            refuse_to_start(f"the Redis at REDIS_URL can't be used: {first_line(error)}")


def check_shared_services(what: str) -> None:
    if connection.vendor != "postgresql" or not settings.REDIS_URL:
        refuse_to_start(f"{what} needs PostgreSQL at DATABASE_URL, and Redis at REDIS_URL.")


def check_migrated() -> None:
    executor = MigrationExecutor(connection)
    is_behind = bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
    connection.close()
    if is_behind:
        refuse_to_start("the database is not up to date. Run `dominoes migrate` first.")


def migrate() -> None:
    """Processes that start together take turns."""
    with ExitStack() as stack:
        if connection.vendor == "postgresql":
            _take_migration_lock(stack.enter_context(closing(_connect_to_postgresql())))
        stack.callback(connection.close)
        try:
            call_command("migrate", verbosity=0, interactive=False)
        except DatabaseError as error:
            refuse_to_start(f"the database can't be migrated: {first_line(error)}")


@contextmanager
def sole_server() -> Iterator[None]:
    """Two servers on one SQLite file could not pass pushes or tasks to each other."""
    if connection.vendor != "sqlite":
        yield
        return
    path = Path(connection.settings_dict["NAME"]).resolve()
    # SQLite's own lock, on an empty file: it works on every system, and ends with the process.
    with closing(sqlite3.connect(f"{path}.lock", timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            refuse_to_start(
                f"another `dominoes serve` is using {path}. Stop it, or set another DOMINOES_HOME."
            )
        yield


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
        refuse_to_start(f"the database in {setting} ({path}) can't be used: {first_line(error)}")


def _connect_to_postgresql() -> psycopg.Connection[Any]:
    """Past the pool, which would only time out and not say why."""
    try:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except (psycopg.Error, ImproperlyConfigured) as error:
        refuse_to_start(f"the PostgreSQL at DATABASE_URL can't be used: {first_line(error)}")
