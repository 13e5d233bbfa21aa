"""The levels that a player can choose, and hints."""

import random

from games.bots.advice import Advice, advice_for
from games.bots.heuristics import easy_move, medium_move
from games.engine import Move, View

LEVELS = ("easy", "medium", "expert")


def choose_move(view: View, level: str, rng: random.Random) -> Move:
    """What a computer of this level plays from the seat on turn."""
    if level not in LEVELS:
        raise ValueError(f"the level must be one of {', '.join(LEVELS)}")
    if not view.legal:
        raise ValueError("this seat is not on turn")
    if len(view.legal) == 1:
        return view.legal[0]
    return easy_move(view, rng) if level == "easy" else medium_move(view)


def advise(view: View, rng: random.Random) -> Advice:
    """A hint for the seat on turn."""
    return advice_for(view, choose_move(view, "expert", rng), view.legal)


def warm_up() -> None:
    """Get the computers ready to play. Returns at once."""
