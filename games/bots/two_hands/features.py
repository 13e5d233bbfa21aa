"""Describes a play on a line to its network, from what the seat on turn knows.

A change here needs new networks. The factors only bring the features to a like size.
"""

from math import comb

import numpy as np

from games.bots.line.board import CLOSED, END, SPINNER, TERM, UNLAID, lay, pips_in
from games.bots.search.encoding import HIGH, LOW, PIPS, TILES, copy, count_bits, mask_of
from games.bots.search.jit import Features, Row, kernel
from games.bots.search.network import BIAS
from games.bots.two_hands.rules import (
    ALL_FIVES,
    ALL_TILES,
    GAME,
    HAND,
    PILE,
    SET_SIZE,
    SUIT,
    TURN,
    VOID,
    points_for,
)

SURE = 16
#: The most tiles that a seat has not seen.
UNSEEN = 21
DOUBLES = mask_of(tile for tile in TILES[:SET_SIZE] if tile.is_double)


def _lacks(pool: int, wanted: int, held: int) -> int:
    held = min(held, pool)
    return round(SURE * comb(max(pool - wanted, 0), held) / comb(pool, held))


def _scoring(end: int, others: int) -> int:
    fit = (tile for tile in TILES[:SET_SIZE] if end in tile)
    return mask_of(
        tile for tile in fit if (others + tile.pips - end * (not tile.is_double)) % 5 == 0
    )


#: `[pool, wanted, held]` is the chance, out of SURE, that a hand from a pool has no wanted tile.
LACKS = np.vectorize(_lacks)(*np.indices((UNSEEN + 1,) * 3))
#: `[end, others]` is the tiles that score on an end, if the others count so much past a five.
SCORING = np.array([[_scoring(end, others) for others in range(5)] for end in range(len(SUIT))])


@kernel
def describe(position: Row, tile: int, place: int, after: Row) -> Features:
    seat, pile, fives = position[TURN], position[PILE], position[GAME] == ALL_FIVES
    rest = position[HAND + seat] & ~(1 << tile)
    unseen = position[UNLAID] & ~position[HAND + seat]
    theirs = unseen & ~position[VOID + 1 - seat]
    pool, they_hold = count_bits(theirs), count_bits(unseen) - pile
    covered = SUIT[position[END + place]]
    if position[UNLAID] == ALL_TILES:
        opened = SUIT[HIGH[tile]] | SUIT[LOW[tile]]
    else:
        opened = SUIT[PIPS[tile] - position[END + place]]

    copy(position, after)
    lay(after, tile, place)
    count = after[TERM] + after[TERM + 1] + after[TERM + 2] + after[TERM + 3]
    fit = fit_twice = scoring = owned_ends = 0
    for other in range(4):
        suit = SUIT[after[END + other]]
        fit_twice |= fit & suit
        fit |= suit
        owned_ends += (rest & suit != 0) & (unseen & suit == 0)
        if fives:
            scoring |= SCORING[after[END + other], (count - after[TERM + other]) % 5]
    suits = lone_doubles = within_two_plays = 0
    for number in range(7):
        ours = rest & SUIT[number]
        suits += ours != 0
        lone_doubles += (ours != 0) & (ours & ~DOUBLES == 0)
        within_two_plays |= ours * (ours & fit != 0)

    they_score = SURE - LACKS[pool, count_bits(theirs & scoring), they_hold]
    if fives:
        spinner = 8 * (after[END + 2] != CLOSED) + 4 * (after[SPINNER] >= 0)
        stakes = count // 2, spinner, they_score * count // SURE, (rest & scoring != 0) * count // 2
    else:
        # With nothing that fits, they would draw the whole pile.
        their_pips = (
            pips_in(unseen) * they_hold // count_bits(unseen) if unseen & fit else pips_in(unseen)
        )
        out_of_reach = count_bits(rest & ~within_two_plays)
        stakes = 0, their_pips // 4, 3 * out_of_reach, 4 * count_bits(rest & fit_twice)
    numbers = (
        PIPS[tile],
        8 * (HIGH[tile] == LOW[tile]),
        points_for(position, tile, place),
        3 * count_bits(rest & opened),
        8 * (rest & opened == 0),
        8 * (rest & opened & DOUBLES != 0),
        2 * count_bits(unseen & opened),
        3 * count_bits(rest & covered),
        2 * count_bits(unseen & covered),
    )
    replies = (
        count_bits(theirs & fit),
        LACKS[pool, count_bits(theirs & fit), they_hold],
        count_bits(unseen & fit),
        8 * (unseen & fit == 0),
        they_score,
    )
    hand_left = (
        2 * count_bits(rest & fit),
        8 * (rest & fit == 0),
        4 * count_bits(rest & scoring),
        6 * owned_ends,
        2 * suits,
        4 * count_bits(rest & DOUBLES),
        5 * lone_doubles,
        pips_in(rest) // 3,
    )
    setting = (
        2 * count_bits(rest),
        4 * min(4, count_bits(rest)),
        2 * they_hold,
        4 * min(4, they_hold),
        pile,
        BIAS,
    )
    return numbers + replies + hand_left + stakes + setting
