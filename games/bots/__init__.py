"""Computer players: a seat's view and a random source in, a move out."""

from games.bots.advice import Advice, Reason
from games.bots.levels import LEVELS, advise, choose_move
from games.bots.loader import warm_up

__all__ = ["LEVELS", "Advice", "Reason", "advise", "choose_move", "warm_up"]
