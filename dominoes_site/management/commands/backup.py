import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection


class Command(BaseCommand):
    help = "Copy the SQLite database to a new file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the copy, which must not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if not source.is_file():
            raise CommandError(f"There is no database at {source}.")
        try:
            file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Can't create {file}: {error.strerror}.") from error
        try:
            with closing(sqlite3.connect(source, timeout=20)) as database:
                database.execute("VACUUM INTO ?", [str(file)])
        except sqlite3.Error as error:
            file.unlink()
            raise CommandError(f"The backup failed: {error}.") from error
        self.stdout.write(f"Copied {source} to {file}")
