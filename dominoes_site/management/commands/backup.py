import os
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from dominoes_site import backups
from dominoes_site.backups import shown


class Command(BaseCommand):
    help = "Write the SQLite database and the secret key to one new file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the backup, which must not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if os.path.lexists(file):
            raise CommandError(f"Can't create {shown(file)}: File exists.")
        try:
            if not backups.has_database(source):
                raise CommandError(f"There is no database at {shown(source)}.")
            key_fits = backups.key_fits(source, settings.SECRET_KEY)
            backups.back_up(source, settings.SECRET_KEY, file)
        except OSError as error:
            raise CommandError(f"Can't create {shown(file)}: {error.strerror}.") from error
        except sqlite3.Error as error:
            raise CommandError(f"The backup failed: {error}.") from error
        self.stdout.write(f"Copied {shown(source)} and the secret key to {shown(file)}")
        if not key_fits:
            self.stderr.write(
                "The newest session was signed with another key. "
                "If the site runs with a SECRET_KEY, back it up again with that set."
            )
