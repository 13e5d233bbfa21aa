"""Rated matches between scripted players, and the evidence about them."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from django.utils import timezone

from dominoes_site.moderation.fair_play import comparing, gathering, subjects
from games.bots import choose_move
from games.bots.loader import load_search
from games.engine import view_for
from games.models import Phase
from games.services import dealing, turns
from games.services.changes import changing
from tests.support.matches import new_match, reload, seconds


class Script(NamedTuple):
    level: str
    pause: Callable[[Random], float]


UNEVEN_MEDIUM = Script("medium", lambda rng: min(rng.lognormvariate(1, 0.6), 14))
EVEN_EXPERT = Script("expert", lambda rng: rng.uniform(1.9, 2.1))


def play_scripted(game, scripts, rng, length="quick"):
    """A whole rated match between the users who are the keys of `scripts`."""
    now = timezone.now() - seconds(3600)
    with changing(new_match(game, list(scripts), length=length, now=now).id, now) as match:
        while match.is_live:
            if match.phase == Phase.WAITING:
                dealing.deal(match, now)
                continue
            seat = match.seat_on_turn
            level, pause = scripts[seat.user]
            now += seconds(pause(rng))
            move = choose_move(view_for(match.state, seat.index), level, rng)
            turns.play(match, seat, match.version, move, now)
    return reload(match)


def catch_up():
    """One sweep is enough, since its clock stands still."""
    load_search()
    now = timezone.now()
    gathering.sweep(lambda: now)


def case_of(player):
    (case,) = comparing.cases(subjects.ratings().filter(user=player), timezone.now())
    return case
