"""Mexican Train on an array of integers. Tests hold it to the engine, move for move."""

from games.bots.search.encoding import CERTAIN, HIGH, LOW, NO_PLAY, PLACES, STOP_RUN
from games.bots.search.jit import Grid, Row, kernel
from games.bots.search.sampler import DREW, EMPTY, MOVE, SEAT, STUCK, TILE, WANTED

MOST_SEATS = MEXICAN = 8
TRAINS = 9
NUMBERS = 13

# A position. A hand is a mask for each number, of the other halves that it is held with.
HAND = 0
LAID = HAND + MOST_SEATS * NUMBERS
END = LAID + NUMBERS
HELD = END + TRAINS
SCORE = HELD + MOST_SEATS
MARKERS = SCORE + MOST_SEATS
# MAY_RUN is a mask of the seats whose opening run is still to come.
OPEN_DOUBLE, TURN, HAS_DRAWN, PILE, RUNNER, MAY_RUN = range(MARKERS + 1, MARKERS + 7)
# The options: the number of seats, the tiles that carry each number, and what 0-0 counts.
SEATS, SUIT_SIZE, BLANK, SIZE = range(MAY_RUN + 1, MAY_RUN + 5)

NO_DOUBLE = NO_RUNNER = OVER = -1


@kernel
def cost(position: Row, first: int, second: int) -> int:
    """What the tile with these halves counts when it is left in a hand."""
    return int(first + second or position[BLANK])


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
    position[SCORE + seat] += cost(position, HIGH[tile], LOW[tile])


@kernel
def open_trains(position: Row, seat: int) -> int:
    if position[OPEN_DOUBLE] != NO_DOUBLE:
        return int(1 << position[OPEN_DOUBLE])
    if position[RUNNER] == seat:
        return 1 << seat
    return int(position[MARKERS] | 1 << seat | 1 << MEXICAN)


@kernel
def lay(position: Row, seat: int, tile: int, train: int) -> None:
    high, low = HIGH[tile], LOW[tile]
    position[END + train] = high + low - position[END + train]
    position[LAID + high] += 1
    position[LAID + low] += high != low
    coverable = high == low and position[LAID + high] < position[SUIT_SIZE]
    position[OPEN_DOUBLE] = train if coverable else NO_DOUBLE
    if train == seat:
        position[MARKERS] &= ~(1 << seat)
        if position[MAY_RUN] >> seat & 1:
            position[MAY_RUN] ^= 1 << seat
            position[RUNNER] = seat


@kernel
def end_turn(position: Row) -> None:
    following = position[TURN] + 1
    position[TURN] = following if following < position[SEATS] else 0
    position[RUNNER] = NO_RUNNER


@kernel
def is_blocked(position: Row) -> bool:
    for seat in range(position[SEATS]):
        hand = HAND + seat * NUMBERS
        if position[hand + position[END + MEXICAN]]:
            return False
        for train in range(position[SEATS]):
            if position[hand + position[END + train]]:
                return False
    return True


@kernel
def apply(position: Row, move: int, deal: Row) -> None:
    seat = position[TURN]
    if move == STOP_RUN:
        end_turn(position)
    elif move != NO_PLAY:
        tile = move // PLACES
        lay(position, seat, tile, move % PLACES)
        toggle(position, HAND + seat * NUMBERS, HIGH[tile], LOW[tile])
        position[HELD + seat] -= 1
        position[SCORE + seat] -= cost(position, HIGH[tile], LOW[tile])
        position[HAS_DRAWN] = False
        runs_on = (
            position[RUNNER] == seat and position[HAND + seat * NUMBERS + position[END + seat]] != 0
        )
        if position[OPEN_DOUBLE] == NO_DOUBLE and not runs_on:
            end_turn(position)
    elif position[PILE] and not position[HAS_DRAWN]:
        position[PILE] -= 1
        give(position, seat, deal[position[PILE]])
        position[HAS_DRAWN] = True
    else:
        position[MARKERS] |= 1 << seat
        position[HAS_DRAWN] = False
        end_turn(position)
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
            moves_next = history[index + 1, SEAT] if index + 1 < len(history) else position[TURN]
            if position[RUNNER] == seat and moves_next != seat:
                # A run ends by itself only when no tile fits.
                event[STUCK], event[WANTED] = True, 1 << position[END + seat]
                position[RUNNER] = NO_RUNNER
        elif not event[DREW]:
            position[RUNNER] = NO_RUNNER
            if event[MOVE] != STOP_RUN:
                position[MARKERS] |= 1 << seat


@kernel
def worth(position: Row, seat: int, odds: Row) -> int:
    """A seat's chance of the match, given the odds of a seat so many points behind the leader."""
    lowest = position[SCORE]
    for other in range(position[SEATS]):
        lowest = min(lowest, position[SCORE + other])
    last = len(odds) - 1
    total = 0
    for other in range(position[SEATS]):
        total += odds[min(position[SCORE + other] - lowest, last)]
    return int(CERTAIN * odds[min(position[SCORE + seat] - lowest, last)] // total)
