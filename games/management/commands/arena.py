"""`dominoes arena`: measures one computer or program against another."""

import json
from argparse import ArgumentParser
from collections import Counter
from functools import partial
from math import ceil
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots import LEVELS, players
from games.bots.arena import Contest
from games.bots.loader import load_search
from games.bots.programs import none_left_behind
from games.catalogue import CATALOGUE
from games.engine import OptionError
from games.engine.records import as_meant
from games.frames.snapshots import staged_snapshot

MIN_MATCHES, MAX_MATCHES = 8, 1_000_000_000
#: Fewer sets of mirrored matches than this give no interval.
MIN_SETS = 2
#: In each game. Any more are only counted.
MOST_FORFEITS_TOLD = 10


def option(text: str) -> tuple[str, object]:
    """A number, `true` and `false` are read as they are in a record, and all else as a word."""
    name, value = (part.strip() for part in text.lower().split("="))
    try:
        return name, as_meant(json.loads(value))
    except ValueError:
        return name, value


class Command(BaseCommand):
    help = "Play one computer or program against another over quick matches with mirrored deals."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        player = players.player_argument
        parser.add_argument("challenger", type=player, help=f"who is measured: {players.CHOICES}")
        parser.add_argument("opponent", type=player, help="the player in every other seat")
        parser.add_argument(
            "--game", choices=CATALOGUE, action="append", help="may be repeated (default: all)"
        )
        parser.add_argument(
            "--option",
            type=option,
            action="append",
            metavar="NAME=VALUE",
            help="a house rule of every game played, such as style=cuban; may be repeated",
        )
        parser.add_argument("--matches", type=int, default=2000, help="a game (default: 2000)")
        parser.add_argument("--seed", type=int, default=0, help="of deals and moves (default: 0)")
        players.add_time_limit(parser)

    @none_left_behind()
    def handle(self, *args: Any, **options: Any) -> None:
        if not MIN_MATCHES <= options["matches"] <= MAX_MATCHES:
            raise CommandError(
                f"--matches must be at least {MIN_MATCHES}, and at most {MAX_MATCHES:,}"
            )
        challenger, opponent = options["challenger"], options["opponent"]
        wanted = {challenger, opponent}.intersection(LEVELS)
        able = [key for key, entry in CATALOGUE.items() if wanted <= entry.levels.keys()]
        for game in set(options["game"] or ()).difference(able):
            raise CommandError(f"The levels of {game} are: {', '.join(CATALOGUE[game].levels)}.")
        chosen = dict(options["option"] or ())
        try:
            games = [CATALOGUE[game].rules.with_options(chosen) for game in options["game"] or able]
        except OptionError as error:
            raise CommandError(str(error)) from error
        if "expert" in wanted:
            load_search()  # So that no move is timed with the loading in it.
        describe = partial(staged_snapshot, level="medium")
        for rules in games:
            game = " ".join([rules.key, *(f"{name}={chosen[name]}".lower() for name in chosen)])
            contest = Contest(
                rules, challenger, opponent, options["seed"], options["seconds"], describe
            )
            sets = max(MIN_SETS, ceil(options["matches"] / len(rules.sides)))
            self._play(contest, game, sets)
            self.stdout.write(f"{game}: {_outcome(contest)}")
            self.stdout.flush()

    def _play(self, contest: Contest, game: str, sets: int) -> None:
        size, forfeits = len(contest.rules.sides), contest.tally.forfeits
        with tqdm(total=sets * size, desc=game, unit="match", leave=False, disable=None) as bar:
            for number in range(sets):
                told = len(forfeits)
                contest.play_set(number)
                for match, player, why in forfeits[told:MOST_FORFEITS_TOLD]:
                    with bar.external_write_mode():
                        self.stderr.write(f"{game}: {player} lost match {match}, as it {why}.")
                bar.update(size)


def _outcome(contest: Contest) -> str:
    tally = contest.tally
    low, high = tally.interval
    matches = len(tally.results) * len(contest.rules.sides)
    parts = [
        f"{contest.challenger} v {contest.opponent}, {matches} matches: "
        f"{tally.share:.1%} (95% interval {low:.1%} to {high:.1%})"
    ]
    if tally.p95_ms is not None:
        unit = "ms" if players.is_program(contest.challenger) else "ms of CPU"
        parts.append(f"p95 {tally.p95_ms:.1f} {unit} a choice")
    faults = Counter(forfeit.player for forfeit in tally.forfeits)
    parts += [f"{count} forfeited by {player}" for player, count in faults.items()]
    return ", ".join(parts)
