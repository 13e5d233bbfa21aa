"""Computer players, hints and reviews. Each works from a seat's view and nothing more."""

from games.bots.levels import advise, choose_move
from games.bots.loader import warm_up
from games.bots.reasons import Advice, Reason
from games.bots.reviewer import review_match
from games.bots.reviews import Grade, Judgement, Review
from games.bots.strategy import LEVELS

__all__ = [
    "LEVELS",
    "Advice",
    "Grade",
    "Judgement",
    "Reason",
    "Review",
    "advise",
    "choose_move",
    "review_match",
    "warm_up",
]
