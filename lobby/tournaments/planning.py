"""How many rounds a field needs, and how long they are likely to take."""

import random
from datetime import datetime, timedelta
from functools import lru_cache
from math import ceil, log2

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from games import timing
from games.engine import Rules

BREAK = timedelta(seconds=30)
#: What a person is taken to spend on a move, by the seconds that the clock allows.
SECONDS_A_MOVE = {15: 3, 30: 4, 60: 5}
#: A round lasts as long as its slowest table.
SLOWEST_TABLE = 1.3
MOVES_TO_SAMPLE = 2500


def suggested_rounds(sides: int) -> int:
    """Enough to leave one side at most unbeaten. The smallest fields can all play each other."""
    return max(3, ceil(log2(max(sides, 1))))


def rounds_without_repeats(sides: int) -> int:
    """Past this many, some sides must meet again."""
    return sides if sides % 2 else sides - 1


def likely_duration(rules: Rules, length: str, turn_seconds: int, rounds: int) -> str:
    """As a sentence, since its precision depends on its size."""
    matches, deals, moves = _sample(rules, length)
    if not matches:
        return _("By these rules, a single round may take hours.")
    played = timedelta(seconds=moves * SECONDS_A_MOVE[turn_seconds]) + deals * timing.LATER_DEAL
    whole = rounds * (SLOWEST_TABLE * played / matches + BREAK)
    if whole < timedelta(minutes=105):
        minutes = 5 * ceil(whole / timedelta(minutes=5))
        return _("It will probably take about %(minutes)d minutes.") % {"minutes": minutes}
    hours = floatformat(round(whole / timedelta(minutes=30)) / 2)
    return _("It will probably take about %(hours)s hours.") % {"hours": hours}


@lru_cache(maxsize=256)
def _sample(rules: Rules, length: str) -> tuple[int, int, int]:
    """Play at random, since house rules change a match's length more than any table could say."""
    rng, state = random.Random(0), rules.start(length)
    matches = deals = 0
    finished = (0, 0, 0)
    for moves in range(1, MOVES_TO_SAMPLE + 1):
        if state.turn is None:
            tiles = rules.tiles(state.round + 1)
            state = rules.deal(state, rules.split(rng.sample(tiles, len(tiles))))
            deals += 1
        state = rules.apply(state, rng.choice(rules.legal_moves(state)))
        if state.winners is not None:
            matches += 1
            finished, state = (matches, deals, moves), rules.start(length)
    return finished


def week_after(start: datetime, now: datetime) -> datetime:
    """The same time a week on, or as many weeks on as it takes to lie ahead."""
    week = timedelta(weeks=1)
    return start + week * max(1, (now - start) // week + 1)
