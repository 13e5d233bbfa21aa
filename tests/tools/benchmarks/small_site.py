"""What share of a small site's arrivals get a match with people, by the way that they look.

python -m tests.tools.benchmarks.small_site [--arrivals N] [--seed N]
"""

import argparse
import logging
import os
from importlib import import_module

import django
from django.db import connection


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arrivals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.arrivals < 1:
        parser.error("it takes at least one arrival")
    os.environ.update(TEST_DATABASE="sqlite", DJANGO_SETTINGS_MODULE="tests.settings")
    django.setup()
    logging.disable(logging.INFO)
    # It imports models, so it can be loaded only now that Django is set up.
    arrivals = import_module("tests.tools.benchmarks.arrivals")
    connection.creation.create_test_db(verbosity=0)
    people = arrivals.draw_people(options.arrivals, options.seed)
    for way in arrivals.WAYS:
        print(f"{arrivals.share_matched(people, way):6.1%}  {way.__doc__}", flush=True)


if __name__ == "__main__":
    main()
