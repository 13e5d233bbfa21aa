"""Duel, Draw and All Fives on an array of integers. Tests hold it to the engine, move for move."""

from math import erf, sqrt

import numpy as np

from games.bots.line.board import BOARD_SIZE, END, OVER, UNLAID, count_after, lay, pips_in
from games.bots.search.encoding import CERTAIN, NO_PLAY, PLACES, TILES
from games.bots.search.jit import Grid, Row, kernel

# A position begins with the board. HAND, SCORE and VOID have a cell for each seat.
HAND, SCORE, VOID = range(BOARD_SIZE, 17, 2)
GAME, GOAL, TURN, PILE = range(17, 21)
SIZE = 21

DUEL, DRAW, ALL_FIVES = range(3)
SET_SIZE = 28
ALL_TILES = (1 << SET_SIZE) - 1

#: The tiles that carry each number. The last entry is empty, for the index CLOSED.
SUIT = np.array(
    [sum(1 << code for code in range(SET_SIZE) if half in TILES[code]) for half in range(8)],
    np.int64,
)


@kernel
def fitting(position: Row, place: int) -> int:
    """The tiles that may be laid at a place."""
    if position[UNLAID] == ALL_TILES:
        return ALL_TILES if place == 0 else 0
    return int(SUIT[position[END + place]])


@kernel
def playable(position: Row) -> int:
    return fitting(position, 0) | fitting(position, 1) | fitting(position, 2) | fitting(position, 3)


@kernel
def points_for(position: Row, tile: int, place: int) -> int:
    if position[GAME] != ALL_FIVES:
        return 0
    count = count_after(position, tile, place)
    return 0 if count % 5 else count


@kernel
def end_round(position: Row, winner: int) -> None:
    """Duel is scored as a match to one point."""
    pips = pips_in(position[HAND + 1 - winner])
    if position[GAME] == ALL_FIVES:
        pips = (pips + 2) // 5 * 5
    position[SCORE + winner] += 1 if position[GAME] == DUEL else pips
    position[TURN] = OVER


@kernel
def apply(position: Row, move: int, deal: Row) -> None:
    seat = position[TURN]
    if move != NO_PLAY:
        tile, place = move // PLACES, move % PLACES
        position[SCORE + seat] += points_for(position, tile, place)
        lay(position, tile, place)
        position[HAND + seat] &= ~(1 << tile)
        position[TURN] = 1 - seat
    elif position[PILE]:
        position[PILE] -= 1
        position[HAND + seat] |= 1 << deal[position[PILE]]
        position[VOID + seat] = playable(position)
    else:
        position[TURN] = 1 - seat
    if position[SCORE + seat] >= position[GOAL]:
        position[TURN] = OVER
    elif not position[HAND + seat]:
        end_round(position, seat)
    elif not position[PILE] and not position[UNLAID] & playable(position):
        first, second = pips_in(position[HAND]), pips_in(position[HAND + 1])
        if first == second:
            position[TURN] = OVER
        else:
            end_round(position, int(second < first))


@kernel
def fill_race(spread: float, slack: int, chances: Grid) -> None:
    """`Race.chance` for every pair of scores. A high target has a million, too many for Python."""
    goal = len(chances) - 1
    for ours in range(goal):
        for theirs in range(goal):
            doubt = spread * sqrt(2 * (2 * goal - ours - theirs + slack))
            chances[ours, theirs] = round(CERTAIN * ((1 + erf((ours - theirs) / doubt)) / 2))
    for theirs in range(goal + 1):
        chances[goal, theirs] = CERTAIN


@kernel
def worth(position: Row, seat: int, chances: Grid) -> int:
    """A seat's chance of the match, once the round is over."""
    goal = position[GOAL]
    return int(chances[min(position[SCORE + seat], goal), min(position[SCORE + 1 - seat], goal)])
