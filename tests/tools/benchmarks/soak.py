"""Plays and checks matches through random failures: `python -m tests.tools.benchmarks.soak`."""

import argparse
import os
import sys
import time
from importlib import import_module

import django

from tests.drills.soak import Soak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--minutes", type=float, default=120, help="after which no match starts")
    parser.add_argument("--seed", type=int, default=1, help="it decides the failures, not deals")
    asked, began = parser.parse_args(), time.monotonic()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    # This imports models, so it can be loaded only now that Django is set up.
    with import_module("tests.drills.stages").several_processes() as stage:
        soak = Soak(stage, asked.seed)
        soak.run(asked.matches, asked.minutes * 60)
        print(f"{soak.played.total()} sound matches: {dict(soak.played)}")
        print(f"{soak.played_with_no_clock} of them with no clock")
        print(f"{sum(soak.versions.values())} moves and deals")
        print(f"{soak.failures.total()} failures: {dict(soak.failures)}")
        print(f"{soak.proxy_cuts} of them cut the proxy")
        print(f"{len(soak.faults)} faults, in {(time.monotonic() - began) / 60:.0f} minutes")
        stage.check_logs()
    return "\n".join(soak.faults) or 0


if __name__ == "__main__":
    sys.exit(main())
