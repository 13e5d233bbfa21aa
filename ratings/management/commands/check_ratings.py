from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ratings import hiding, tally
from ratings.audit import find_drift


class Command(BaseCommand):
    help = "Check all ratings and counters against their history. Exits 1 if any has drifted."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--recount", action="store_true", help="first work out afresh what the ladders keep"
        )

    def handle(self, *args: Any, recount: bool, **options: Any) -> None:
        if recount:
            tally.recount()
            for rating in hiding.out_of_step():
                hiding.follow_account(rating.user_id)
        drift = find_drift()
        for problem in drift:
            self.stdout.write(problem)
        if drift:
            raise CommandError(f"Disagreements with the history: {len(drift)}.")
        self.stdout.write("All ratings and counters agree with their history.")
