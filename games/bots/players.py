"""Whoever the command line can seat: the baseline, a level or a program."""

import random
from argparse import ArgumentParser, ArgumentTypeError

from games.bots import programs
from games.bots.levels import baseline_move, choose_move
from games.bots.strategy import LEVELS
from games.engine import Move, View

BASELINE = "baseline"
BUILT_IN = (BASELINE, *LEVELS)
CHOICES = f"{', '.join(BUILT_IN)} or {programs.PREFIX}COMMAND"
USUAL_SECONDS, MOST_SECONDS = 5, 3600


def is_program(player: str) -> bool:
    return player.startswith(programs.PREFIX)


def built_in_move(player: str, view: View, rng: random.Random) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    return baseline_move(view) if player == BASELINE else choose_move(view, player, rng)


def player_argument(text: str) -> str:
    if not is_program(text):
        if text.lower() not in BUILT_IN:
            raise ArgumentTypeError(f"invalid choice: {text!r} (choose from {CHOICES})")
        return text.lower()
    try:
        programs.arguments_of(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
    return text


def add_time_limit(parser: ArgumentParser) -> None:
    def seconds(text: str) -> float:
        if not 0 < float(text) <= MOST_SECONDS:
            raise ArgumentTypeError(f"it must be over 0, and at most {MOST_SECONDS}")
        return float(text)

    parser.add_argument(
        "--seconds",
        type=seconds,
        default=USUAL_SECONDS,
        help=f"that a program has for each move (default: {USUAL_SECONDS})",
    )
