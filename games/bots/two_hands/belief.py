"""Which hands the other seat of a line game is likely to hold, given how it has played."""

from math import exp

from games.bots.line.board import CLOSED, END, lay
from games.bots.search.encoding import (
    CERTAIN,
    HIGH,
    LOW,
    PIPS,
    PLACES,
    copy,
    count_bits,
    lowest_bit,
    roll,
)
from games.bots.search.jit import Grid, Network, Row, kernel
from games.bots.search.network import POINT, appraise
from games.bots.search.sampler import (
    AS_GREEDY,
    BURN_IN,
    DREW,
    EMPTY,
    GREEDIER,
    MOVE,
    PLAYABLE,
    SEAT,
    STUCK,
    TILE,
    WANTED,
    swap,
    write_deal,
)
from games.bots.two_hands.features import describe
from games.bots.two_hands.rules import HAND, PILE, TURN, VOID, fitting, playable, points_for
from games.bots.two_hands.strategy import HAND_SIZE

#: How often each kind of opponent plays something other than by greed: the highest score, then
#: the heaviest tile. Neither is zero, so no choice ever rules a hand out.
GREEDY_STRAYS = 0.04
CAREFUL_STRAYS = 0.1
#: Enough to find a hand that agrees with who opened, even if only one does.
MAX_BURN_IN = 400_000


@kernel
def greed(position: Row, tile: int, place: int) -> int:
    return int(points_for(position, tile, place) * 16 + PIPS[tile])


@kernel
def read_history(position: Row, history: Grid, befores: Grid) -> None:
    """Lay the round's tiles on an empty position, noting what each event gives away.

    `befores` gets the position in which each event came, without its hands.
    """
    for index in range(len(history)):
        event = history[index]
        position[TURN] = event[SEAT]
        copy(position, befores[index])
        position[PILE] -= event[DREW]
        event[PLAYABLE] = playable(position)
        if event[STUCK]:
            position[VOID + event[SEAT]] = event[PLAYABLE]
            for place in range(4):
                if position[END + place] != CLOSED:
                    event[WANTED] |= 1 << position[END + place]
        elif event[DREW]:
            position[VOID + event[SEAT]] = 0
        if event[TILE] == EMPTY:
            continue
        chosen = greed(position, event[TILE], event[MOVE] % PLACES)
        for place in range(4):
            tiles = fitting(position, place)
            while tiles:
                tile = lowest_bit(tiles)
                tiles &= tiles - 1
                other = greed(position, tile, place)
                event[GREEDIER] |= (other > chosen) << tile
                event[AS_GREEDY] |= (other == chosen) << tile
        lay(position, event[TILE], event[MOVE] % PLACES)


@kernel
def claim_to_open(hand: int) -> int:
    """Duel's order: the highest double, then the pip total, then the heaviest tile."""
    double = total = heaviest = 0
    while hand:
        tile = lowest_bit(hand)
        hand &= hand - 1
        if HIGH[tile] == LOW[tile]:
            double = HIGH[tile] + 1
        total += PIPS[tile]
        heaviest = max(heaviest, PIPS[tile] * 8 + HIGH[tile])
    return double << 16 | total << 8 | heaviest


@kernel
def chance_of_care(before: Row, move: int, doubt: float, network: Network, scratch: Row) -> float:
    """How often a careful player makes this play: more, the better that the network likes it."""
    hand, tile, place = before[HAND + before[TURN]], move // PLACES, move % PLACES
    chosen, total = appraise(describe(before, tile, place, scratch), network, scratch), 0.0
    for other_place in range(4):
        tiles = hand & fitting(before, other_place)
        while tiles:
            other = lowest_bit(tiles)
            tiles &= tiles - 1
            if other == tile and before[END + other_place] == before[END + place]:
                continue
            value = appraise(describe(before, other, other_place, scratch), network, scratch)
            total += exp((value - chosen) / (doubt * POINT))
    return 1 / (1 + total)


@kernel
def likelihood(
    theirs: Row,
    their_history: Grid,
    befores: Grid,
    claim: int,
    greedy: bool,
    doubt: float,
    network: Network,
    scratch: Row,
) -> float:
    """The chance of their plays if dealt `theirs`.

    In a Duel `claim` is our claim to open, negated if they opened. Otherwise it is 0.
    """
    hand = 0
    for slot in range(HAND_SIZE):
        hand |= 1 << theirs[slot]
    if claim and (claim_to_open(hand) > abs(claim)) != (claim < 0):
        return 0.0
    chance, dealt = 1.0, HAND_SIZE
    for index in range(len(their_history)):
        event = their_history[index]
        if event[DREW]:
            hand |= 1 << theirs[dealt]
            dealt += 1
        elif event[TILE] != EMPTY:
            choices = count_bits(hand & event[PLAYABLE])
            if greedy:
                meant = 0.0 if hand & event[GREEDIER] else 1 / count_bits(hand & event[AS_GREEDY])
            elif choices == 1:
                meant = 1.0
            else:
                befores[index, HAND + event[SEAT]] = hand
                meant = chance_of_care(befores[index], event[MOVE], doubt, network, scratch)
            strays = GREEDY_STRAYS if greedy else CAREFUL_STRAYS
            chance *= (1 - strays) * meant + strays / choices
            hand &= ~(1 << event[TILE])
    return chance


@kernel
def deal_likely(
    position: Row,
    their_history: Grid,
    befores: Grid,
    claim: int,
    doubt: float,
    network: Network,
    scratch: Row,
    holds: Row,
    fits: Grid,
    dice: Row,
    deals: Grid,
    greedy: Row,
) -> bool:
    """Fill `deals`, and `greedy` with the kind of opponent in each, by a Metropolis walk."""
    pile, size = position[PILE], len(holds)
    theirs = holds[pile:]
    is_greedy = False
    chance = likelihood(theirs, their_history, befores, claim, is_greedy, doubt, network, scratch)
    index = -BURN_IN
    for _ in range(MAX_BURN_IN + len(deals)):
        for slot in range(pile, size):
            other = roll(dice, size)
            if swap(holds, fits, slot, other):
                proposed = likelihood(
                    theirs, their_history, befores, claim, is_greedy, doubt, network, scratch
                )
                if proposed * CERTAIN >= chance * (1 + roll(dice, CERTAIN)):
                    chance = proposed
                else:
                    swap(holds, fits, slot, other)
        if not chance:
            continue
        proposed = likelihood(
            theirs, their_history, befores, claim, not is_greedy, doubt, network, scratch
        )
        if proposed * CERTAIN > (chance + proposed) * roll(dice, CERTAIN):
            chance, is_greedy = proposed, not is_greedy
        if index >= 0:
            write_deal(holds, fits, pile, dice, deals[index])
            greedy[index] = is_greedy
        index += 1
        if index == len(deals):
            return True
    return False
