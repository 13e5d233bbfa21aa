import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from dominoes_site import backups
from dominoes_site.backups import shown
from dominoes_site.config import environment as env
from dominoes_site.config import locations


class Command(BaseCommand):
    help = "Fill a DOMINOES_HOME that has no database yet from a file that `backup` wrote."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the backup, of this or an earlier release")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Restore it with pg_restore.")
        home, target = settings.DOMINOES_HOME, Path(connection.settings_dict["NAME"])
        self.check_unused(target)
        try:
            if not file.is_file():
                raise backups.BackupError("there is no such file")
            with backups.restoring(file, target) as key:
                if key and (kept := locations.replace_secret_key(home, key)):
                    self.stdout.write(f"The secret key that was here is now in {shown(kept)}")
        except (backups.BackupError, sqlite3.Error) as error:
            raise CommandError(f"Can't restore {shown(file)}: {error}.") from error
        except OSError as error:
            raise CommandError(
                f"Can't restore {shown(file)} to {shown(home)}: {error.strerror}."
            ) from error
        self.stdout.write(f"Restored {shown(file)} to {shown(target)}")

        if key is None and not backups.key_fits(target, settings.SECRET_KEY):
            self.stderr.write(
                "This backup is of a release that left out the secret key. To keep guests and "
                f"sessions, copy the old secret-key to {shown(home)}, or set the old SECRET_KEY."
            )
        elif key and env.text("SECRET_KEY") not in ("", key):
            self.stderr.write("SECRET_KEY is not the backup's. Unset it to keep every session.")

    def check_unused(self, target: Path) -> None:
        try:
            # SQLite would apply a log that another database left behind to the restored one.
            is_used = backups.has_database(target) or Path(f"{target}-wal").exists()
        except (OSError, sqlite3.Error):
            is_used = True
        if is_used:
            raise CommandError(
                f"{shown(target.parent)} already has a database, or its -wal file. "
                "Set DOMINOES_HOME to a new folder."
            )
