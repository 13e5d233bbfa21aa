"""The `dominoes` command, which is also `manage.py`."""

import sys

from django.core.management import execute_from_command_line

INTERRUPTED = 130


def main() -> None:
    try:
        execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
