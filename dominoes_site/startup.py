"""What a process makes sure of before it takes any work."""

import os
import sqlite3
from contextlib import ExitStack, closing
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

from dominoes_site.environment import refuse_to_start
from dominoes_site.health import ping_redis
from dominoes_site.logs import first_line

#: Any number will do, so long as every release uses the same one.
MIGRATION_LOCK = 0x646F6D696E6F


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
            ping_redis()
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
            lock_holder = stack.enter_context(_connect_to_postgresql())
            lock_holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        stack.callback(connection.close)
        try:
            call_command("migrate", verbosity=0, interactive=False)
        except DatabaseError as error:
            refuse_to_start(f"the database can't be migrated: {first_line(error)}")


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
