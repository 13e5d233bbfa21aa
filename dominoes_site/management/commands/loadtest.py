import asyncio
import json
import signal
from argparse import ArgumentParser
from dataclasses import asdict, fields, replace
from typing import Any

from django.core.management import BaseCommand, CommandError

from dominoes_site.config import process
from dominoes_site.loadtest.measuring import measure
from dominoes_site.loadtest.plan import Plan
from dominoes_site.loadtest.throwaway import throwaway_site
from games.catalogue import CATALOGUE, first_entry
from games.engine.rules import LENGTHS
from games.realtime.limits import SOCKETS_AN_ADDRESS
from lobby.tournaments.models import FEWEST_SIDES, MOST_SIDES

LABELS = {
    "layout": "Site",
    "moves": "Moves",
    "matches_finished": "Matches finished",
    "moves_per_second": "Moves a second",
    "web_cpu_ms_per_move": "Web CPU a move (ms)",
    "bystander_cpu_ms_per_move": "Bystander's CPU a move (ms)",
    "p50_ms": "Move to opponent, median (ms)",
    "p99_ms": "Move to opponent, p99 (ms)",
    "latest_timeout_ms": "Latest timeout after its deadline (ms)",
    "web_memory_mb": "Web memory (MB)",
    "web_memory_growth_mb": "Its growth in the second half (MB)",
    "page_ms_alone": "Another page, with no crowd (ms)",
    "page_ms_in_crowd": "Another page, with the crowd (ms)",
    "page_time_ratio": "Their ratio",
    "refetches_per_second": "The crowd's fetches a second",
    "errors": "Errors",
}


class Command(BaseCommand):
    help = "Play real matches over real sockets on a throwaway site, and report its speed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--matches", type=int, default=50, help="matches in play at once (50)")
        add("--pace", type=float, default=0, help="seconds before each move; 0 is flat out (0)")
        add("--seconds", type=float, default=20, help="how long to measure for (20)")
        add("--game", choices=CATALOGUE, default=first_entry().key)
        add("--length", choices=LENGTHS, default="standard")
        add("--idle", type=int, default=0, help="extra matches left to time out, to time the clock")
        add("--spectators", type=int, default=0, help="visitors who all watch one of the matches")
        add("--stored", type=int, default=0, help="finished matches to store first")
        add("--waiting", type=int, default=0, help="matches and invitations that wait for people")
        add("--bystander", action="store_true", help="time a second web process with no sockets")
        add("--new-sockets", action="store_true", help="open new sockets for each rematch")
        add("--from-round", type=int, default=1, help="begin Mexican Train at this round")
        crowd = parser.add_mutually_exclusive_group().add_argument
        crowd(
            "--visitors",
            type=int,
            default=0,
            help="in place of matches, home and lobby crowds",
        )
        crowd("--entrants", type=int, default=0, help="in place of matches, a tournament's crowd")
        add("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        plan = Plan(**{field.name: options[field.name] for field in fields(Plan)})
        _check(plan)
        if plan.visitors or plan.entrants:
            plan = replace(plan, matches=0, idle=0)
        process.allow_more_files()
        # So that being terminated, like Ctrl-C, still deletes the throwaway database.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with throwaway_site(plan) as site:
                figures = asyncio.run(measure(site, plan))
        except KeyboardInterrupt:
            raise CommandError("Stopped.", returncode=130) from None
        if options["json"]:
            self.stdout.write(json.dumps(figures | {"plan": asdict(plan)}))
            return
        for key, label in LABELS.items():
            if figures.get(key) is not None:
                self.stdout.write(f"{label:<40}{figures[key]}")
        for cause, count in figures["error_causes"].items():
            self.stdout.write(f"  {count} × {cause}")


def _check(plan: Plan) -> None:
    rules = CATALOGUE[plan.game].rules
    last_round = rules.goals[plan.length] if rules.counts_rounds else 1
    for flag, value, least, most in (
        ("--matches", plan.matches, 1, 5000),
        ("--pace", plan.pace, 0, 14),
        ("--seconds", plan.seconds, 0.1, 86_400),
        ("--idle", plan.idle, 0, 5000),
        ("--spectators", plan.spectators, 0, SOCKETS_AN_ADDRESS),
        ("--stored", plan.stored, 0, 10_000_000),
        ("--waiting", plan.waiting, 0, 1_000_000),
        ("--visitors", plan.visitors, 0, 5000),
        ("--entrants", plan.entrants or 2 * FEWEST_SIDES, 2 * FEWEST_SIDES, 2 * MOST_SIDES),
        ("--from-round", plan.from_round, 1, last_round),
    ):
        if not least <= value <= most:
            raise CommandError(f"{flag} must be from {least} to {most}, not {value}.")
