"""Mexican Train on an array of integers. Tests hold it to the engine, move for move."""

from games.bots.search.basics import CERTAIN, HIGH, LOW, NO_PLAY, PIPS, PLACES
from games.bots.search.jit import Grid, Row, kernel
from games.bots.search.sampler import DREW, EMPTY, MOVE, SEAT, STUCK, TILE, WANTED

SEATS = MEXICAN = 4
TRAINS = 5
NUMBERS = 13

# A position. A hand is a mask for each number, of the other halves that it is held with.
HAND = 0
LAID = HAND + SEATS * NUMBERS
END = LAID + NUMBERS
HELD = END + TRAINS
SCORE = HELD + SEATS
MARKERS, OPEN_DOUBLE, TURN, HAS_DRAWN, PILE, SIZE = range(SCORE + SEATS, SCORE + SEATS + 6)

NO_DOUBLE = OVER = -1


@kernel
def toggle(cells: Row, at: int, high: int, low: int) -> None:
    """Add a tile to the hand that starts at `at`, or take it out."""
    cells[at + high] ^= 1 << low
    if high != low:
        cells[at + low] ^= 1 << high


@kernel
def give(position: Row, seat: int, tile: int) -> None:
    """SCORE runs as if the round ended now."""
    toggle(position, HAND + seat * NUMBERS, HIGH[tile], LOW[tile])
    position[HELD + seat] += 1
    position[SCORE + seat] += PIPS[tile]


@kernel
def open_trains(position: Row, seat: int) -> int:
    if position[OPEN_DOUBLE] != NO_DOUBLE:
        return int(1 << position[OPEN_DOUBLE])
    return int(position[MARKERS] | 1 << seat | 1 << MEXICAN)


@kernel
def lay(position: Row, seat: int, tile: int, train: int) -> None:
    high, low = HIGH[tile], LOW[tile]
    position[END + train] = high + low - position[END + train]
    position[LAID + high] += 1
    position[LAID + low] += high != low
    coverable = high == low and position[LAID + high] < NUMBERS
    position[OPEN_DOUBLE] = train if coverable else NO_DOUBLE
    if train == seat:
        position[MARKERS] &= ~(1 << seat)


@kernel
def is_blocked(position: Row) -> bool:
    for train in range(TRAINS):
        for seat in range(SEATS):
            if position[HAND + seat * NUMBERS + position[END + train]]:
                return False
    return True


@kernel
def apply(position: Row, move: int, deal: Row) -> None:
    seat = position[TURN]
    if move != NO_PLAY:
        tile = move // PLACES
        lay(position, seat, tile, move % PLACES)
        toggle(position, HAND + seat * NUMBERS, HIGH[tile], LOW[tile])
        position[HELD + seat] -= 1
        position[SCORE + seat] -= PIPS[tile]
        position[HAS_DRAWN] = False
        if position[OPEN_DOUBLE] == NO_DOUBLE:
            position[TURN] = (seat + 1) % SEATS
    elif position[PILE] and not position[HAS_DRAWN]:
        position[PILE] -= 1
        give(position, seat, deal[position[PILE]])
        position[HAS_DRAWN] = True
    else:
        position[MARKERS] |= 1 << seat
        position[HAS_DRAWN] = False
        position[TURN] = (seat + 1) % SEATS
    if not position[HELD + seat] or (not position[PILE] and is_blocked(position)):
        position[TURN] = OVER


@kernel
def read_history(position: Row, history: Grid) -> None:
    """Lay the round's tiles on an empty position, noting what each stuck seat lacked."""
    for index in range(len(history)):
        event = history[index]
        seat = event[SEAT]
        if event[STUCK]:
            for train in range(TRAINS):
                if open_trains(position, seat) >> train & 1:
                    event[WANTED] |= 1 << position[END + train]
        if event[TILE] != EMPTY:
            lay(position, seat, event[TILE], event[MOVE] % PLACES)
        elif not event[DREW]:
            position[MARKERS] |= 1 << seat


@kernel
def worth(position: Row, seat: int, odds: Row) -> int:
    """A seat's chance of the match, given the odds of a seat so many points behind the leader."""
    lowest = min(position[SCORE], position[SCORE + 1], position[SCORE + 2], position[SCORE + 3])
    last = len(odds) - 1
    total = 0
    for other in range(SEATS):
        total += odds[min(position[SCORE + other] - lowest, last)]
    return int(CERTAIN * odds[min(position[SCORE + seat] - lowest, last)] // total)
