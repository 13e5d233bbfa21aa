"""Tiles and moves, and their text form."""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal, NamedTuple

from games.engine.errors import NotationError

HIGHEST_HALF = 12


class Tile(NamedTuple):
    high: int
    low: int

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    @staticmethod
    def parse(text: str) -> "Tile":
        """Read `6-4`, either way round."""
        try:
            return _BY_TEXT[text]
        except KeyError:
            raise NotationError(f"{text!r} is not a tile") from None

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    def other_half(self, half: int) -> int:
        return self.low if half == self.high else self.high


DOUBLE_BLANK: Final = Tile(0, 0)


@cache
def full_set(highest: int) -> tuple[Tile, ...]:
    """Every tile of the double-`highest` set."""
    return tuple(Tile(high, low) for high in range(highest + 1) for low in range(high + 1))


def total_pips(tiles: Iterable[Tile]) -> int:
    return sum(tile.pips for tile in tiles)


_BY_TEXT = {
    f"{first}-{second}": tile
    for tile in full_set(HIGHEST_HALF)
    for first, second in (tile, reversed(tile))
}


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

    kind: Literal["play", "draw", "pass", "stop", "cede", "timeout"]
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
CEDE: Final = Move("cede")
TIMEOUT: Final = Move("timeout")
#: Prints as `timeout`, but can be told from one that passed.
TIMED_STOP: Final = Move("timeout", place="stop")
STOPS: Final = (STOP, TIMED_STOP)

_WITHOUT_TILE = {str(move): move for move in (DRAW, PASS, STOP, CEDE, TIMEOUT)}
