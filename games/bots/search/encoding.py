"""Tiles and moves as integers, sets as bit masks, and dice that roll alike on any machine."""

from collections.abc import Iterable

import numpy as np

from games.bots.search.jit import Row, kernel
from games.engine import Move, Tile
from games.engine.notation import (
    CEDE,
    DOWN,
    HIGHEST_HALF,
    LEFT,
    MEXICAN,
    RIGHT,
    SEAT_TRAINS,
    STOPS,
    UP,
    full_set,
)

#: The double-six set is the first 28 of these, so one numbering serves every game.
TILES = full_set(HIGHEST_HALF)
TILE_CODES = {tile: code for code, tile in enumerate(TILES)}
HIGH = np.array([tile.high for tile in TILES], np.int64)
LOW = np.array([tile.low for tile in TILES], np.int64)
PIPS = HIGH + LOW
HALVES = (1 << HIGH) | (1 << LOW)

PLACE_CODES: dict[str | None, int] = {
    place: code
    for places in ((None,), (LEFT, RIGHT, UP, DOWN), (*SEAT_TRAINS, MEXICAN))
    for code, place in enumerate(places)
}
#: A play is `tile * PLACES + place`.
PLACES = 16
#: A draw or a pass, whichever the position allows.
NO_PLAY = -1
#: No first move is laid down: the seat on turn chooses as it would later in a playout.
ANY_MOVE = -2
STOP_RUN = -3
CEDE_LEAD = -4

#: Winning chances are whole numbers out of this, so that sums are exact.
CERTAIN = 1_000_000
_DICE_BITS = 30
_ONES = np.uint64(0x0101010101010101)
_PAIRS, _NIBBLES, _BYTES = (_ONES * np.uint64(byte) for byte in (0x55, 0x33, 0x0F))


def mask_of(tiles: Iterable[Tile]) -> int:
    return sum(1 << TILE_CODES[tile] for tile in tiles)


def move_code(move: Move) -> int:
    if move == CEDE:
        return CEDE_LEAD
    if move.tile is None:
        return STOP_RUN if move in STOPS else NO_PLAY
    return TILE_CODES[move.tile] * PLACES + PLACE_CODES[move.place]


@kernel
def count_bits(mask: int) -> int:
    """For masks of up to 63 bits. LLVM knows this idiom, and makes one instruction of it."""
    bits = np.uint64(mask)
    bits -= (bits >> np.uint64(1)) & _PAIRS
    bits = (bits & _NIBBLES) + ((bits >> np.uint64(2)) & _NIBBLES)
    return int(np.int64((((bits + (bits >> np.uint64(4))) & _BYTES) * _ONES) >> np.uint64(56)))


@kernel
def lowest_bit(mask: int) -> int:
    return count_bits((mask & -mask) - 1)


@kernel
def roll(dice: Row, sides: int) -> int:
    """A number below `sides`, from the high bits of Knuth's 64-bit congruential generator."""
    dice[0] = np.uint64(dice[0]) * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int((((dice[0] >> (64 - _DICE_BITS)) & ((1 << _DICE_BITS) - 1)) * sides) >> _DICE_BITS)


@kernel
def copy(source: Row, target: Row) -> None:
    for index in range(len(source)):
        target[index] = source[index]
