"""Moves and their text form."""

from typing import Final, Literal, NamedTuple

from games.engine.errors import NotationError
from games.engine.tiles import Tile

LEFT: Final = "left"
RIGHT: Final = "right"
UP: Final = "up"
DOWN: Final = "down"
MEXICAN: Final = "mexican"
SEAT_TRAINS: Final = ("0", "1", "2", "3", "4", "5", "6", "7")
PLACES: Final = frozenset({LEFT, RIGHT, UP, DOWN, MEXICAN, *SEAT_TRAINS})


class Move(NamedTuple):
    """A play has a tile and, unless it opens the line, a place. Other moves have neither.

    The exceptions are in events: a timeout that laid a tile has both, and prints as a play, and
    one that stopped a run is `TIMED_STOP`.
    """

    kind: Literal["play", "draw", "pass", "stop", "timeout"]
    tile: Tile | None = None
    place: str | None = None

    def __str__(self) -> str:
        if self.tile is None:
            return self.kind
        return f"{self.tile}@{self.place}" if self.place else str(self.tile)

    @staticmethod
    def play(tile: Tile, place: str | None = None) -> "Move":
        return Move("play", tile, place)

    @staticmethod
    def parse(text: str) -> "Move":
        """Read `6-4`, `6-4@left`, `12-3@2`, `12-3@mexican`, or a word such as `draw`."""
        if text in _WITHOUT_TILE:
            return _WITHOUT_TILE[text]
        tile, at, place = text.partition("@")
        if at and place not in PLACES:
            raise NotationError(f"{text!r} is not a move: there is no end called {place!r}")
        try:
            return Move.play(Tile.parse(tile), place or None)
        except NotationError:
            raise NotationError(f"{text!r} is not a move") from None


DRAW: Final = Move("draw")
PASS: Final = Move("pass")
STOP: Final = Move("stop")
TIMEOUT: Final = Move("timeout")
#: Prints as `timeout`, but can be told from one that passed.
TIMED_STOP: Final = Move("timeout", place="stop")
STOPS: Final = (STOP, TIMED_STOP)

_WITHOUT_TILE = {str(move): move for move in (DRAW, PASS, STOP, TIMEOUT)}
