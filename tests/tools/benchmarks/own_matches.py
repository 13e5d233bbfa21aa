"""Measures a player's download, and their matches as JSON Lines, on a throwaway SQLite database.

python -m tests.tools.benchmarks.own_matches download COMMIT [--duels N] [--long N]
python -m tests.tools.benchmarks.own_matches lines [--duels N]
"""

import argparse
import os
import sys
from importlib import import_module

import django
from django.db import connection
from django.test.utils import setup_test_environment


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    download, lines = parts.add_parser("download"), parts.add_parser("lines")
    download.add_argument("commit", help="whose export.py and writer.py to compare with")
    download.add_argument("--long", type=int, default=1000)
    for part in (download, lines):
        part.add_argument("--duels", type=int, default=10_000)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    connection.creation.create_test_db(verbosity=0)
    # It imports models, so it can be loaded only now that Django is set up.
    return getattr(import_module("tests.tools.benchmarks.own_match_costs"), options.part)(options)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
