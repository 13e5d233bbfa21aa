"""Deals the hidden tiles in ways that agree with the round's public history.

Every tile that another seat was dealt or drew, and every tile of the pile, is a slot. A draw or
a pass rules numbers out for the slots that its seat had then. Tiles that were later played stay
in the slots, since which slot one came from is unknown too. Swapping the tiles of two slots,
where both fit, is then a random walk over exactly the deals that agree with the history.
"""

from games.bots.search.encoding import HALVES, roll
from games.bots.search.jit import Grid, Row, kernel

# The columns of a history, which has a row for each event. A game's kernel fills in WANTED, the
# numbers that a stuck seat would have had to play, and the three masks of tiles after it.
SEAT, MOVE, TILE, DREW, STUCK, WANTED, PLAYABLE, GREEDIER, AS_GREEDY = range(9)
HISTORY_COLUMNS = 9

# The rows of the slots. The pile's come first, then each other seat's, oldest first.
OWNER, SINCE, LACKS, HOLDS, REACHED_FROM, QUEUE = range(6)
SLOT_ROWS = 6
NOBODY = EMPTY = -1

# What `fits[slot, tile]` says.
NEVER, IF_UNSEEN, IF_PLAYED = range(3)

#: Deals thrown away while the walk forgets where it began.
BURN_IN = 30


@kernel
def may_hold(slots: Grid, slot: int, tile: int, never_dealt: Row) -> bool:
    """`never_dealt` has a flag for each tile."""
    was_dealt = slots[OWNER, slot] != NOBODY and slots[SINCE, slot] < 0
    return not (slots[LACKS, slot] & HALVES[tile] or (was_dealt and never_dealt[tile]))


@kernel
def place_played(history: Grid, never_dealt: Row, slots: Grid, fits: Grid) -> None:
    """Work out what each slot lacks, and put each played tile in the oldest slot that it fits."""
    for index in range(len(history)):
        event = history[index]
        tile = event[TILE]
        placed = False
        for slot in range(slots.shape[1]):
            if slots[OWNER, slot] != event[SEAT] or slots[SINCE, slot] >= index:
                continue
            if tile != EMPTY and may_hold(slots, slot, tile, never_dealt):
                fits[slot, tile] = IF_PLAYED
                if not placed and slots[HOLDS, slot] == EMPTY:
                    slots[HOLDS, slot] = tile
                    placed = True
            # A play too may leave its seat stuck, and then speaks only of the tiles played later.
            if event[STUCK]:
                slots[LACKS, slot] |= event[WANTED]


@kernel
def place_unseen(unseen: Row, never_dealt: Row, slots: Grid, fits: Grid) -> bool:
    """Fill the other slots, moving tiles along to make room: a bipartite matching."""
    size = slots.shape[1]
    for tile in unseen:
        for slot in range(size):
            if may_hold(slots, slot, int(tile), never_dealt):
                fits[slot, tile] = IF_UNSEEN
    for tile in unseen:
        # Search breadth first, from outside the slots, for a chain that ends in an empty one.
        for slot in range(size):
            slots[REACHED_FROM, slot] = size
        source, moving, head, tail, found = EMPTY, tile, 0, 0, EMPTY
        while True:
            for slot in range(size):
                if fits[slot, moving] and slots[REACHED_FROM, slot] == size:
                    slots[REACHED_FROM, slot] = source
                    slots[QUEUE, tail] = slot
                    tail += 1
                    if slots[HOLDS, slot] == EMPTY:
                        found = slot
            if found != EMPTY:
                break
            if head == tail:
                return False
            source = slots[QUEUE, head]
            moving = slots[HOLDS, source]
            head += 1
        while found != EMPTY:
            source = slots[REACHED_FROM, found]
            slots[HOLDS, found] = tile if source == EMPTY else slots[HOLDS, source]
            found = source
    return True


@kernel
def swap(holds: Row, fits: Grid, first: int, second: int) -> bool:
    if not (fits[first, holds[second]] and fits[second, holds[first]]):
        return False
    holds[first], holds[second] = holds[second], holds[first]
    return True


@kernel
def write_deal(holds: Row, fits: Grid, pile: int, dice: Row, deal: Row) -> None:
    """A deal is the unseen tiles: the pile, drawn from its back, then each other hand."""
    for slot in range(1, pile):
        swap(holds, fits, slot, roll(dice, slot + 1))
    size = 0
    for slot in range(len(holds)):
        if fits[slot, holds[slot]] == IF_UNSEEN:
            deal[size] = holds[slot]
            size += 1


@kernel
def deal_evenly(holds: Row, fits: Grid, pile: int, dice: Row, deals: Grid) -> None:
    """Fill `deals`, each deal that agrees with the history being as likely as any other."""
    size = len(holds)
    for index in range(-BURN_IN, len(deals)):
        for slot in range(pile, size):
            swap(holds, fits, slot, roll(dice, size))
            swap(holds, fits, slot, roll(dice, size))
        if index >= 0:
            write_deal(holds, fits, pile, dice, deals[index])
