"""Times ladders and profiles on a throwaway PostgreSQL.

python -m tests.tools.benchmarks.ladders [--players N] [--requests N]
"""

import argparse
import os
import sys
from importlib import import_module

import django
from django.db import connection

from tests.support.programs import Postgres


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--requests", type=int, default=60, help="for each case")
    options = parser.parse_args()
    if options.players < 1000 or options.requests < 20:
        parser.error("it takes at least 1,000 players and 20 requests")
    os.environ.update(TEST_DATABASE="postgres", DJANGO_SETTINGS_MODULE="tests.settings")
    django.setup()
    # These import models, so they can be loaded only now that Django is set up.
    population = import_module("tests.tools.benchmarks.population")
    timing = import_module("tests.tools.benchmarks.ladder_timing")
    with Postgres() as server:
        connection.settings_dict["PORT"] = server.port
        connection.creation.create_test_db(verbosity=0)
        try:
            regular = population.populate(options.players)
            return timing.run(regular, options.requests, server.process.pid)
        finally:
            connection.close()
            connection.close_pool()


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
