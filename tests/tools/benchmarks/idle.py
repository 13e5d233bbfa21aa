"""Measures the CPU time and memory of an idle `dominoes serve`, beside that of another commit.

python -m tests.tools.benchmarks.idle COMMIT [--seconds N]

Both sites run at once, on SQLite with the default settings, and their children count too.
"""

import argparse
import os
import sys
from importlib import import_module

import django


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--seconds", type=int, default=60, help="for each measurement")
    asked = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    # It imports models, so it can be loaded only now that Django is set up.
    return import_module("tests.tools.benchmarks.idle_costs").beside(asked.commit, asked.seconds)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
