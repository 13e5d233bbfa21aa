"""The line as the first cells of a position, which both searches for a line share."""

from games.bots.search.encoding import HIGH, LOW, PIPS, lowest_bit
from games.bots.search.jit import Row, kernel, row

# END and TERM have a cell for each place: its number, and what it adds to the count.
END, TERM = 0, 4
UNLAID, SPINNER, BARE_SIDES = range(8, 11)
BOARD_SIZE = 11

#: The number of a place that is not open, and the turn once the round has ended.
CLOSED = OVER = -1
#: What SPINNER holds unless it is the spinner's number.
SPINNER_TO_COME, NO_SPINNER = -1, -2


def empty_position(size: int, tiles: int, has_spinner: bool) -> Row:
    position = row(size)
    position[END:TERM] = CLOSED
    position[UNLAID] = tiles
    position[SPINNER] = SPINNER_TO_COME if has_spinner else NO_SPINNER
    return position


@kernel
def pips_in(hand: int) -> int:
    total = 0
    while hand:
        total += PIPS[lowest_bit(hand)]
        hand &= hand - 1
    return total


@kernel
def count_after(position: Row, tile: int, place: int) -> int:
    """What the ends would add up to."""
    count = PIPS[tile]
    if position[END] != CLOSED:
        if HIGH[tile] != LOW[tile]:
            count -= position[END + place]
        count += position[TERM] + position[TERM + 1] + position[TERM + 2] + position[TERM + 3]
        count -= position[TERM + place]
    return int(count)


@kernel
def lay(position: Row, tile: int, place: int) -> None:
    double = HIGH[tile] == LOW[tile]
    if position[END] == CLOSED:
        position[END], position[END + 1] = HIGH[tile], LOW[tile]
        position[TERM], position[TERM + 1] = HIGH[tile] << double, LOW[tile] << double
        sides = 0b11
    else:
        outer = PIPS[tile] - position[END + place]
        position[END + place], position[TERM + place] = outer, outer << double
        sides = 1 << place
    position[UNLAID] &= ~(1 << tile)
    if position[BARE_SIDES] == sides:
        position[END + 2] = position[END + 3] = position[SPINNER]
    position[BARE_SIDES] &= ~sides
    if double and position[SPINNER] == SPINNER_TO_COME:
        position[SPINNER], position[BARE_SIDES] = HIGH[tile], sides
