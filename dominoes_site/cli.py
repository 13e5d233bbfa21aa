"""The `dominoes` command, which is also `manage.py`."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line
from django.db import OperationalError

from dominoes_site.config.faults import NOT_MIGRATED
from dominoes_site.config.logs import first_line

INTERRUPTED = 130


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        # Django would answer with its own.
        print(version("dominoes"))
        return
    # A database or a dump holds every secret, so whatever a command creates is its owner's alone.
    os.umask(0o077)
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        why = first_line(error)
        if why.startswith(("no such table", "no such column")):
            sys.exit(NOT_MIGRATED)
        sys.exit(f"The database (DATABASE_URL, or else in DOMINOES_HOME) failed: {why}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
