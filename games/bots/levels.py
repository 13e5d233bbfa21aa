"""The move that a computer of each level plays, and hints."""

import logging
import random

from games.bots import loader
from games.bots.advice import advice_for
from games.bots.apart import describe
from games.bots.plays import distinct_moves, legal_plays
from games.bots.reasons import Advice
from games.bots.registry import strategy_of
from games.engine import Move, View
from games.engine.notation import CEDE

logger = logging.getLogger(__name__)

#: How often a beginner looks at what a tile would do before playing it.
EASY_ATTENTION = 0.3


def choose_move(view: View, level: str, rng: random.Random) -> Move:
    """What a computer of this level plays from the seat on turn."""
    levels = strategy_of(view).levels
    if level not in levels:
        raise ValueError(f"the level must be one of {', '.join(levels)}")
    moves = _choices(view)
    if len(moves) == 1:
        return moves[0]
    if level == "easy":
        return easy_move(view, rng)
    searched = _searched_move(view, moves, rng, hint=False) if level == "expert" else None
    return searched or medium_move(view)


def advise(view: View, rng: random.Random) -> Advice:
    """A hint for the seat on turn: the best computer's move, and why."""
    moves = _choices(view)
    if len(moves) == 1:
        return advice_for(view, moves[0], ())
    searched = _searched_move(view, moves, rng, hint=True)
    return advice_for(view, searched or medium_move(view), moves, searched is not None)


def _choices(view: View) -> list[Move]:
    if not view.legal:
        raise ValueError("this seat is not on turn")
    return distinct_moves(view)


def _searched_move(view: View, moves: list[Move], rng: random.Random, hint: bool) -> Move | None:
    try:
        if strategy_of(view).tuning is None or not loader.is_ready_soon():
            return None
        return loader.load_search().best_move(view, moves, rng.getrandbits(63), hint)
    except Exception as error:
        why = describe(error)
        logger.error("The expert's search failed in %s, so it plays as medium: %s", view.game, why)
        return None


def baseline_move(view: View) -> Move:
    """The yardstick: the highest score, then the heaviest tile."""
    return max(legal_plays(view), key=lambda play: (play.points, play.tile.pips)).move


def easy_move(view: View, rng: random.Random) -> Move:
    """A beginner mostly plays whichever tile they notice, and never plans."""
    strategy = strategy_of(view)
    plays = strategy.candidates(view, legal_plays(view))
    if rng.random() >= EASY_ATTENTION:
        return rng.choice(plays).move
    if _cedes(view):
        return CEDE
    impressions = strategy.first_impressions(view, plays)
    return plays[impressions.index(max(impressions))].move


def medium_move(view: View) -> Move:
    if _cedes(view):
        return CEDE
    strategy = strategy_of(view)
    plays = strategy.candidates(view, legal_plays(view))
    merits = strategy.merits(view, plays)
    return plays[merits.index(max(merits))].move


def _cedes(view: View) -> bool:
    return CEDE in view.legal and strategy_of(view).reason_to_cede(view) is not None
