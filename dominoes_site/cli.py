"""The `dominoes` command, which is also `manage.py`."""

import sys

from django.core.management import execute_from_command_line


def main() -> None:
    execute_from_command_line(sys.argv)
