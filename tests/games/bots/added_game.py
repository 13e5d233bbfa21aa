"""A game that has a search, and is not built in."""

from games.engine import GAMES
from games.engine.variants.block import Block


class Barricade(Block):
    key = "barricade"


def add():
    GAMES[Barricade.key] = Barricade()
