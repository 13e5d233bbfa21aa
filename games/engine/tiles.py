"""Tiles and their text form."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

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
