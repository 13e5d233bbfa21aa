"""Partners on an array of integers. Tests hold it to the engine, move for move."""

import numpy as np

from games.bots.line.rules import CLOSED, OVER, pips_in
from games.bots.search.encoding import HALVES, HIGH, LOW, NO_PLAY, PIPS, PLACES, TILES, lowest_bit
from games.bots.search.jit import Row, kernel
from games.engine.line_rules import rank_to_lead
from games.engine.notation import full_set

SEATS = 4
# A position. These have a cell for each seat: its tiles, the tiles that everyone knows it lacks,
# and the numbers that its plays have left open.
HAND, VOID, OPENED = 0, 4, 8
# END has a cell for each place, and SCORE one for each side. A seat's side is `seat & 1`.
END, SCORE = 12, 14
TURN, UNLAID, LAST_TO_LAY = range(16, 19)
# The rules of this round.
SCORING, BLOCK, BY_RANK, CAPICUA, CHUCHAZO, CORRIDO, PRIZE, GOAL = range(19, 27)
SIZE = 27

SCORINGS = ("opponents", "all", "six-love", "batida")
OPPONENTS, ALL, SIX_LOVE, BATIDA = range(4)
BLOCKS = ("team", "lightest", "blocker")
TEAM, LIGHTEST, BLOCKER = range(3)
TIED = -1

_LARGEST_SET = full_set(9)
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
def dealt(position: Row) -> int:
    """The tiles that are still in the hands."""
    return int(position[HAND] | position[HAND + 1] | position[HAND + 2] | position[HAND + 3])


@kernel
def playable(position: Row) -> int:
    return int(SUIT[position[END]] | SUIT[position[END + 1]])


@kernel
def show(position: Row, move: int) -> None:
    """What the whole table sees of a move."""
    seat = position[TURN]
    position[TURN] = (seat + 1) % SEATS
    if move == NO_PLAY:
        position[VOID + seat] |= playable(position)
        return
    tile, place = move // PLACES, move % PLACES
    if position[END] == CLOSED:
        position[END], position[END + 1] = HIGH[tile], LOW[tile]
        position[OPENED + seat] = HALVES[tile]
        for other in range(SEATS * position[BY_RANK]):
            position[VOID + other] = OUTRANKED_BY[tile]
    else:
        position[END + place] = PIPS[tile] - position[END + place]
        position[OPENED + seat] |= 1 << position[END + place]
    position[UNLAID] &= ~(1 << tile)
    position[LAST_TO_LAY] = seat


@kernel
def block_winner(position: Row, blocker: int) -> int:
    """The side that wins the count, or TIED."""
    ours = pips_in(position[HAND + blocker])
    theirs = pips_in(position[HAND + (blocker + 1) % SEATS])
    partners = pips_in(position[HAND + (blocker + 2) % SEATS])
    their_partners = pips_in(position[HAND + (blocker + 3) % SEATS])
    if position[BLOCK] == TEAM:
        ours, theirs = ours + partners, theirs + their_partners
    elif position[BLOCK] == LIGHTEST:
        ours, theirs = min(ours, partners), min(theirs, their_partners)
    return TIED if ours == theirs else (blocker + (theirs < ours)) & 1


@kernel
def score_round(position: Row, side: int, tile: int, went_out: bool) -> None:
    other = 1 - side
    double, matched_both = HIGH[tile] == LOW[tile], position[END] == position[END + 1]
    if position[SCORING] == SIX_LOVE:
        position[SCORE + side] += position[SCORE + other] == 0
        position[SCORE + other] = 0
    elif position[SCORING] == BATIDA:
        position[SCORE + side] += 1 + went_out * (double + 2 * matched_both)
    else:
        theirs = position[HAND + other] | position[HAND + other + 2]
        position[SCORE + side] += pips_in(dealt(position) if position[SCORING] == ALL else theirs)
        position[SCORE + side] += went_out * (
            position[CAPICUA] * (matched_both and not double)
            + position[CHUCHAZO] * (PIPS[tile] == 0)
            + position[PRIZE]
        )


@kernel
def apply(position: Row, move: int) -> None:
    seat = position[TURN]
    show(position, move)
    if move == NO_PLAY:
        score = SCORE + (position[TURN] & 1)
        all_passed = position[TURN] == position[LAST_TO_LAY]
        if all_passed and position[score] + position[CORRIDO] < position[GOAL]:
            position[score] += position[CORRIDO]
        return
    position[HAND + seat] &= position[UNLAID]
    went_out = position[HAND + seat] == 0
    if went_out or not dealt(position) & playable(position):
        side = seat & 1 if went_out else block_winner(position, seat)
        if side != TIED:
            score_round(position, side, move // PLACES, went_out)
        position[TURN] = OVER
