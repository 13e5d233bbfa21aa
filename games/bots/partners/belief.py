"""Which hands the other three seats are likely to hold, given how they have played."""

import numpy as np

from games.bots.line.rules import CLOSED
from games.bots.partners.playouts import distinct_plays, merit
from games.bots.partners.rules import (
    BY_RANK,
    END,
    HAND,
    SIZE,
    TURN,
    VOID,
    dealt,
    highest_ranked,
    playable,
)
from games.bots.search.encoding import CERTAIN, PIPS, PLACES, copy, count_bits, lowest_bit, roll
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
    left, right = distinct_plays(choice, hand)
    plays = count_bits(left) + count_bits(right)
    if plays == 1:
        return 1.0
    its_merit = 0 if greedy else merit(choice, hand, chosen, chosen_place, weights)
    odds, passed_over = 0, False
    for place in range(2):
        tiles = right if place else left
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            if greedy:
                odds += CERTAIN * (PIPS[tile] == PIPS[chosen])
                passed_over |= PIPS[tile] > PIPS[chosen]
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
        chance *= chance_of_choice(choice, hand, greedy and (chooser ^ seat) & 1 == 1, weights)
    return chance


@kernel
def could_be_in_play(position: Row) -> bool:
    """With these hands the round would not be blocked, nor another seat have to lead."""
    if position[END] != CLOSED:
        return dealt(position) & playable(position) != 0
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
def may_hold(position: Row, owner: int, tile: int) -> bool:
    return owner < 0 or not position[VOID + owner] >> tile & 1


@kernel
def deal_likely(
    position: Row,
    seat: int,
    owners: Row,
    choices: Grid,
    weights: Row,
    deal: Row,
    dice: Row,
    deals: Grid,
    greedy: Row,
) -> bool:
    """Fill `deals`, and `greedy` with the kind of opponents in each, by a Metropolis walk.

    It goes on from `deal`. A step swaps two tiles or moves three round, since passes can leave
    three hands with no swap between any two.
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
            if owners[third] == owners[first] or owners[third] == owners[second]:
                third = second
            if owners[first] == owners[second] or not (
                may_hold(position, owners[first], deal[second])
                and may_hold(position, owners[third], deal[first])
                and (third == second or may_hold(position, owners[second], deal[third]))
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
            greedy[index] = is_greedy
        index += 1
        if index == len(deals):
            return True
    return False
