"""The `dominoes` command, which is also `manage.py`."""

import sys

from django.core.management import execute_from_command_line
from django.db import OperationalError

from dominoes_site.runtime.logs import first_line

INTERRUPTED = 130


def main() -> None:
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        sys.exit(
            f"The database (DATABASE_URL, or else in DOMINOES_HOME) failed: {first_line(error)}"
        )
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
