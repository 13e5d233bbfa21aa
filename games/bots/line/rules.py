"""A round on a line, on an array of integers. Tests hold it to the engine, move for move."""

import numpy as np

from games.bots.line.board import BOARD_SIZE, CLOSED, END, OVER, UNLAID, count_after, lay, pips_in
from games.bots.line.strategy import HIGHEST_HALF_SEARCHED
from games.bots.search.encoding import (
    CEDE_LEAD,
    HALVES,
    HIGH,
    LOW,
    NO_PLAY,
    PIPS,
    PLACES,
    TILES,
    lowest_bit,
)
from games.bots.search.jit import Row, kernel
from games.engine.line_rules import rank_to_lead
from games.engine.notation import full_set

MOST_SEATS = 4
# A position begins with the board. These have a cell for each seat: its tiles, how many they are,
# the tiles that it has shown it lacks, and the numbers that its plays have left open. SCORE has one
# for each side.
HAND, HELD, VOID, OPENED, SCORE = range(BOARD_SIZE, 31, MOST_SEATS)
#: PILE is how many tiles can still be drawn.
TURN, PILE, LAST_TO_LAY = range(31, 34)
#: No move changes a cell from here on.
FIXED = 34
# For each seat: its side, who plays after it, its partner, and whom it helps. It is its own
# partner or ally if it has none.
SIDE, NEXT, PARTNER, ALLY = range(FIXED, 50, MOST_SEATS)
# The rules of this round.
SIDES, GOAL, EXACT_GOAL, COUNTS_ENDS, WHOLE_SIDE, BY_RANK = range(50, 56)
SCORING, STEP, BLOCK, CAPICUA, CHUCHAZO, CORRIDO, PRIZE = range(56, 63)
#: Room for a board on which to try a play.
TRIAL = 63
#: A cell for each count, with what it scores.
POINTS = TRIAL + BOARD_SIZE
COUNTS = 8 * HIGHEST_HALF_SEARCHED
SIZE = POINTS + COUNTS

SCORINGS = ("opponents", "all", "rounds", "six-love", "batida")
OPPONENTS, ALL, ROUNDS, SIX_LOVE, BATIDA = range(5)
BLOCKS = ("team", "lightest", "blocker")
TEAM, LIGHTEST, BLOCKER, NOBODY = range(4)
TIED = -1

_LARGEST_SET = full_set(HIGHEST_HALF_SEARCHED)
#: The tiles that carry each number. The last entry is empty, for the index CLOSED.
SUIT = np.array(
    [sum(1 << TILES.index(tile) for tile in _LARGEST_SET if half in tile) for half in range(11)],
    np.int64,
)
#: For each tile, those with a better claim to lead.
OUTRANKED_BY = np.array(
    [
        sum(1 << TILES.index(other) for other in _LARGEST_SET if rank_to_lead(other) > rank)
        for rank in map(rank_to_lead, _LARGEST_SET)
    ],
    np.int64,
)


@kernel
def highest_ranked(tiles: int) -> int:
    """The one of these tiles that would have to lead, as a mask."""
    while OUTRANKED_BY[lowest_bit(tiles)] & tiles:
        tiles &= tiles - 1
    return tiles & -tiles


@kernel
def fitting(position: Row, hand: int, place: int) -> int:
    """The tiles of a hand that may be laid at a place."""
    if position[END] != CLOSED:
        return int(hand & SUIT[position[END + place]])
    if place:
        return 0
    return highest_ranked(hand) if position[BY_RANK] else hand


@kernel
def open_places(position: Row) -> int:
    return 2 if position[END + 2] == CLOSED else 4


@kernel
def dealt(position: Row) -> int:
    """The tiles that are still in the hands."""
    return int(position[HAND] | position[HAND + 1] | position[HAND + 2] | position[HAND + 3])


@kernel
def side_tiles(position: Row, seat: int) -> int:
    return int(position[HAND + seat] | position[HAND + position[PARTNER + seat]])


@kernel
def playable(position: Row) -> int:
    left, right, up, down = position[END], position[END + 1], position[END + 2], position[END + 3]
    return int(SUIT[left] | SUIT[right] | SUIT[up] | SUIT[down])


@kernel
def is_blocked(position: Row) -> bool:
    return not position[PILE] and not dealt(position) & playable(position)


@kernel
def points_for(position: Row, seat: int, count: int) -> int:
    """What a count scores for a seat, which is nothing if it would overshoot."""
    points, score = position[POINTS + count], position[SCORE + position[SIDE + seat]]
    return 0 if position[EXACT_GOAL] and score + points > position[GOAL] else int(points)


@kernel
def play_points(position: Row, tile: int, place: int) -> int:
    if not position[COUNTS_ENDS]:
        return 0
    return points_for(position, position[TURN], count_after(position, tile, place))


@kernel
def show(position: Row, move: int) -> None:
    """What the whole table sees of a move."""
    seat = position[TURN]
    if move == CEDE_LEAD:
        position[TURN] = position[PARTNER + seat]
        return
    if move == NO_PLAY and position[PILE]:
        position[PILE] -= 1
        position[HELD + seat] += 1
        position[VOID + seat] = playable(position)
        return
    if move == NO_PLAY:
        position[VOID + seat] |= playable(position)
    else:
        tile, place = move // PLACES, move % PLACES
        position[SCORE + position[SIDE + seat]] += play_points(position, tile, place)
        if position[END] == CLOSED:
            position[OPENED + seat] = HALVES[tile]
            for other in range(MOST_SEATS * position[BY_RANK]):
                position[VOID + other] = OUTRANKED_BY[tile]
        else:
            position[OPENED + seat] |= 1 << (PIPS[tile] - position[END + place])
        lay(position, tile, place)
        position[HELD + seat] -= 1
        position[LAST_TO_LAY] = seat
    position[TURN] = position[NEXT + seat]


@kernel
def block_winner(position: Row, blocker: int) -> int:
    """A seat of the side that wins the count, or TIED."""
    winner, least, seat = TIED, -1, blocker
    for _ in range(0 if position[BLOCK] == NOBODY else position[SIDES]):
        pips = pips_in(position[HAND + seat])
        if position[BLOCK] == TEAM:
            pips = pips_in(side_tiles(position, seat))
        elif position[BLOCK] == LIGHTEST:
            pips = min(pips, pips_in(position[HAND + position[PARTNER + seat]]))
        if least < 0 or pips <= least:
            winner, least = TIED if pips == least else seat, pips
        seat = position[NEXT + seat]
    return winner


@kernel
def score_round(position: Row, winner: int, tile: int, went_out: bool) -> None:
    score, scoring, step = SCORE + position[SIDE + winner], position[SCORING], position[STEP]
    double, matched_both = HIGH[tile] == LOW[tile], position[END] == position[END + 1]
    if scoring == BATIDA:
        position[score] += 1 + went_out * (double + 2 * matched_both)
    elif scoring in (ROUNDS, SIX_LOVE):
        position[score] += 1
        on_love = 0
        for side in range(position[SIDES]):
            on_love += position[SCORE + side] == 0
        for side in range(position[SIDES] if scoring == SIX_LOVE and not on_love else 0):
            position[SCORE + side] = 0
    else:
        counted = dealt(position) & ~(0 if scoring == ALL else side_tiles(position, winner))
        position[score] += (pips_in(counted) + step // 2) // step * step
        position[score] += went_out * (
            position[CAPICUA] * (matched_both and not double)
            + position[CHUCHAZO] * (PIPS[tile] == 0)
            + position[PRIZE]
        )


@kernel
def apply(position: Row, move: int, deal: Row) -> None:
    """A draw takes its tile from the pile at the front of `deal`."""
    seat, pile = position[TURN], position[PILE]
    show(position, move)
    if move == CEDE_LEAD:
        return
    if move != NO_PLAY:
        position[HAND + seat] &= position[UNLAID]
    elif pile:
        position[HAND + seat] |= 1 << deal[pile - 1]
    else:
        score = SCORE + position[SIDE + position[TURN]]
        all_passed = position[TURN] == position[LAST_TO_LAY]
        if all_passed and position[score] + position[CORRIDO] < position[GOAL]:
            position[score] += position[CORRIDO]
        return
    went_out = not (side_tiles(position, seat) if position[WHOLE_SIDE] else position[HAND + seat])
    if position[SCORE + position[SIDE + seat]] >= position[GOAL]:
        position[TURN] = OVER
    elif went_out or is_blocked(position):
        winner = seat if went_out else block_winner(position, seat)
        if winner != TIED:
            score_round(position, winner, max(move, 0) // PLACES, went_out)
        position[TURN] = OVER
