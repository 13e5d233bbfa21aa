"""`dominoes puzzles`: finds new puzzles."""

import json
from argparse import ArgumentParser
from itertools import islice
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.puzzles.finding import find_puzzles
from games.puzzles.shelves import DIFFICULTIES

MOST_PUZZLES = 1_000_000


class Command(BaseCommand):
    help = "Find puzzles in Duels between computers, and print each as a line of JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=int, default=10, metavar="N", help="(default: 10)")
        parser.add_argument("--seed", type=int, default=0, metavar="S", help="(default: 0)")
        parser.add_argument(
            "--difficulty", type=int, choices=DIFFICULTIES, help="print only puzzles of this one"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not 0 <= options["count"] <= MOST_PUZZLES:
            raise CommandError(f"--count must be from 0 to {MOST_PUZZLES}")
        puzzles = find_puzzles(options["seed"])
        wanted = (each for each in puzzles if options["difficulty"] in (None, each.difficulty))
        for puzzle in islice(wanted, options["count"]):
            self.stdout.write(json.dumps(puzzle.to_json()))
            self.stdout.flush()
