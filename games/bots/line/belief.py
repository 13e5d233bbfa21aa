"""Which hands the other seats are likely to hold, given how they have played."""

import numpy as np

from games.bots.line.board import CLOSED, END
from games.bots.line.playouts import count_plays, distinct_plays, greed, merit
from games.bots.line.rules import (
    BY_RANK,
    HAND,
    PILE,
    SIDE,
    SIZE,
    TURN,
    dealt,
    highest_ranked,
    is_blocked,
    open_places,
)
from games.bots.search.encoding import CERTAIN, PLACES, copy, lowest_bit, roll
from games.bots.search.jit import Grid, Row, kernel
from games.bots.search.sampler import BURN_IN

#: A choice is the position that another seat chose in, and then this cell with its move. That
#: seat's hand has only the tiles that it has laid since.
CHOSEN = SIZE
#: How a rival play's odds fall as its merit does: they halve for each HALVING.
HALVING = 16
WIDEST_GAP = 8 * HALVING
ODDS = np.array(
    [round(CERTAIN * 2 ** (gap / HALVING)) for gap in range(-WIDEST_GAP, WIDEST_GAP + 1)], np.int64
)
#: How often each kind of player picks any play at all. So no choice ever rules a hand out.
GREEDY_STRAYS = 0.04
CAREFUL_STRAYS = 0.15
#: The changes that the walk tries between one deal and the next.
STRIDE = 8
#: How many deals it may pass over for each one wanted, before it gives up.
PATIENCE = 2000


@kernel
def chance_of_choice(choice: Row, hand: int, greedy: bool, weights: Row) -> float:
    chosen, chosen_place = choice[CHOSEN] // PLACES, choice[CHOSEN] % PLACES
    plays = count_plays(choice, hand)
    if plays == 1:
        return 1.0
    its_greed = greed(choice, chosen, chosen_place)
    its_merit = 0 if greedy else merit(choice, hand, chosen, chosen_place, weights)
    odds, passed_over = 0, False
    for place in range(open_places(choice)):
        tiles = distinct_plays(choice, hand, place)
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            if greedy:
                odds += CERTAIN * (greed(choice, tile, place) == its_greed)
                passed_over |= greed(choice, tile, place) > its_greed
            else:
                gap = merit(choice, hand, tile, place, weights) - its_merit
                odds += ODDS[max(0, min(gap + WIDEST_GAP, 2 * WIDEST_GAP))]
    strays = GREEDY_STRAYS if greedy else CAREFUL_STRAYS
    return (1 - strays) * (0.0 if passed_over else CERTAIN / odds) + strays / plays


@kernel
def likelihood(position: Row, seat: int, choices: Grid, greedy: bool, weights: Row) -> float:
    """The chance of the choices made, with these hands. A partner is taken to be careful."""
    chance = 1.0
    for index in range(len(choices)):
        choice = choices[index]
        chooser = choice[TURN]
        hand = choice[HAND + chooser] | position[HAND + chooser]
        is_opponent = position[SIDE + chooser] != position[SIDE + seat]
        chance *= chance_of_choice(choice, hand, greedy and is_opponent, weights)
    return chance


@kernel
def could_be_in_play(position: Row) -> bool:
    """With these hands the round would not be blocked, nor another seat have to lead."""
    if position[END] != CLOSED:
        return not is_blocked(position)
    leader = position[HAND + position[TURN]]
    return not position[BY_RANK] or highest_ranked(dealt(position)) & leader != 0


@kernel
def exchange(position: Row, owners: Row, deal: Row, first: int, second: int) -> None:
    both = 1 << deal[first] ^ 1 << deal[second]
    for slot in (first, second):
        if owners[slot] >= 0:
            position[HAND + owners[slot]] ^= both
    deal[first], deal[second] = deal[second], deal[first]


@kernel
def shuffle(tiles: Row, dice: Row) -> None:
    for index in range(1, len(tiles)):
        other = roll(dice, index + 1)
        tiles[index], tiles[other] = tiles[other], tiles[index]


@kernel
def deal_likely(
    position: Row,
    seat: int,
    owners: Row,
    batches: Row,
    fits: Grid,
    choices: Grid,
    weights: Row,
    deal: Row,
    dice: Row,
    deals: Grid,
    greedy: Row,
) -> bool:
    """Fill `deals`, and `greedy` with the kind of opponents in each, by a Metropolis walk.

    It goes on from `deal`. A step swaps two tiles or moves three round, since passes can leave
    three hands with no swap between any two. Each slot of a deal has an owner, the tiles that
    it `fits`, and a batch, which it shares with the slots that were dealt along with it.
    """
    size, is_greedy = len(deal), False
    for slot in range(size):
        if owners[slot] >= 0:
            position[HAND + owners[slot]] |= 1 << deal[slot]
    chance = likelihood(position, seat, choices, is_greedy, weights)
    index = -BURN_IN
    for _ in range(PATIENCE * (BURN_IN + len(deals))):
        for _ in range(STRIDE):
            first, second, third = roll(dice, size), roll(dice, size), roll(dice, size)
            if batches[third] == batches[first] or batches[third] == batches[second]:
                third = second
            if batches[first] == batches[second] or not (
                fits[first, deal[second]]
                and fits[third, deal[first]]
                and (third == second or fits[second, deal[third]])
            ):
                continue
            exchange(position, owners, deal, first, second)
            exchange(position, owners, deal, second, third)
            proposed = likelihood(position, seat, choices, is_greedy, weights)
            if proposed * CERTAIN >= chance * (1 + roll(dice, CERTAIN)):
                chance = proposed
            else:
                exchange(position, owners, deal, second, third)
                exchange(position, owners, deal, first, second)
        proposed = likelihood(position, seat, choices, not is_greedy, weights)
        if proposed * CERTAIN > (chance + proposed) * roll(dice, CERTAIN):
            chance, is_greedy = proposed, not is_greedy
        if not could_be_in_play(position):
            continue
        if index >= 0:
            copy(deal, deals[index])
            shuffle(deals[index, : position[PILE]], dice)
            greedy[index] = is_greedy
        index += 1
        if index == len(deals):
            return True
    return False
