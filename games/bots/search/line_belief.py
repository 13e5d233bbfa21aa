"""Which hands the other seat of a line game is likely to hold, given how it has played."""

from games.bots.search.basics import (
    CERTAIN,
    HIGH,
    LOW,
    PIPS,
    PLACES,
    count_bits,
    lowest_bit,
    roll,
)
from games.bots.search.jit import Grid, Row, kernel
from games.bots.search.line_rules import (
    CLOSED,
    END,
    PILE,
    VOID,
    fitting,
    lay,
    playable,
    points_for,
)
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

HAND_SIZE = 7
#: How often each kind of opponent plays something other than by greed: the highest score, then
#: the heaviest tile. Neither is zero, so no choice ever rules a hand out.
GREEDY_STRAYS = 0.04
CAREFUL_STRAYS = 0.75
#: Enough to find a hand that agrees with who opened, even if only one does.
MAX_BURN_IN = 400_000


@kernel
def greed(position: Row, tile: int, place: int) -> int:
    return int(points_for(position, tile, place) * 16 + PIPS[tile])


@kernel
def read_history(position: Row, history: Grid) -> None:
    """Lay the round's tiles on an empty position, noting what each event gives away."""
    for index in range(len(history)):
        event = history[index]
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
def likelihood(theirs: Row, their_history: Grid, claim: int, strays: float) -> float:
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
            by_greed = 0.0 if hand & event[GREEDIER] else 1 / count_bits(hand & event[AS_GREEDY])
            chance *= (1 - strays) * by_greed + strays / count_bits(hand & event[PLAYABLE])
            hand &= ~(1 << event[TILE])
    return chance


@kernel
def deal_likely(
    position: Row,
    their_history: Grid,
    claim: int,
    holds: Row,
    fits: Grid,
    dice: Row,
    deals: Grid,
    greedy: Row,
) -> bool:
    """Fill `deals`, and `greedy` with the kind of opponent in each, by a Metropolis walk."""
    pile, size = position[PILE], len(holds)
    theirs = holds[pile:]
    strays = CAREFUL_STRAYS
    chance = likelihood(theirs, their_history, claim, strays)
    index = -BURN_IN
    for _ in range(MAX_BURN_IN + len(deals)):
        for slot in range(pile, size):
            other = roll(dice, size)
            if swap(holds, fits, slot, other):
                proposed = likelihood(theirs, their_history, claim, strays)
                if proposed * CERTAIN >= chance * (1 + roll(dice, CERTAIN)):
                    chance = proposed
                else:
                    swap(holds, fits, slot, other)
        if not chance:
            continue
        other_kind = GREEDY_STRAYS if strays == CAREFUL_STRAYS else CAREFUL_STRAYS
        proposed = likelihood(theirs, their_history, claim, other_kind)
        if proposed * CERTAIN > (chance + proposed) * roll(dice, CERTAIN):
            chance, strays = proposed, other_kind
        if index >= 0:
            write_deal(holds, fits, pile, dice, deals[index])
            greedy[index] = strays == GREEDY_STRAYS
        index += 1
        if index == len(deals):
            return True
    return False
