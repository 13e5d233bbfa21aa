"""What a playout of Mexican Train chooses by: each seat's planned run, and a play's features.

A change to the features needs a new network. Their factors only bring them to a like size.
"""

from games.bots.search.encoding import copy, count_bits, lowest_bit
from games.bots.search.jit import Features, Grid, Row, kernel
from games.bots.search.network import BIAS
from games.bots.trains.rules import (
    END,
    HAND,
    HELD,
    LAID,
    MARKERS,
    MAY_RUN,
    MEXICAN,
    MOST_SEATS,
    NO_DOUBLE,
    NUMBERS,
    OPEN_DOUBLE,
    PILE,
    RUNNER,
    SEATS,
    SIZE,
    SUIT_SIZE,
    TURN,
    cost,
    toggle,
)

# After the position come each seat's plan: its tiles outside the planned run, as a hand; the
# run's open halves, four bits each and counted from 1; and the end that the run starts from.
SPARE = SIZE
RUN = SPARE + MOST_SEATS * NUMBERS
RUN_FROM = RUN + MOST_SEATS
PLANNED_SIZE = RUN_FROM + MOST_SEATS
NO_PLAN = -1

LONGEST_RUN = 15
MAX_STEPS = 600
# The rows of the planner's stack.
AT, UNTRIED = range(2)
#: A tile in the run is worth this many pips over its own.
TILE_WORTH = 12


@kernel
def branches(position: Row, spare: int, end: int) -> int:
    """A double leaves the same end, so skipping it gains nothing."""
    halves = position[spare + end]
    return int(halves & 1 << end or halves)


@kernel
def plan(position: Row, seat: int, stack: Grid) -> None:
    """Find the run with the most tiles and pips, depth first."""
    hand, spare = HAND + seat * NUMBERS, SPARE + seat * NUMBERS
    start = position[END + seat]
    copy(position[hand : hand + NUMBERS], position[spare:])
    stack[AT, 0], stack[UNTRIED, 0] = start, branches(position, spare, start)
    depth = value = run = best_value = best_run = steps = 0
    while depth or (stack[UNTRIED, 0] and steps < MAX_STEPS):
        end, untried = stack[AT, depth], stack[UNTRIED, depth]
        if untried and steps < MAX_STEPS and depth < LONGEST_RUN:
            half = lowest_bit(untried)
            stack[UNTRIED, depth] &= untried - 1
            toggle(position, spare, end, half)
            value += cost(position, end, half) + TILE_WORTH
            run |= (half + 1) << 4 * depth
            depth += 1
            steps += 1
            stack[AT, depth], stack[UNTRIED, depth] = half, branches(position, spare, half)
            if value > best_value:
                best_value, best_run = value, run
        else:
            depth -= 1
            toggle(position, spare, stack[AT, depth], end)
            value -= cost(position, stack[AT, depth], end) + TILE_WORTH
            run &= (1 << 4 * depth) - 1
    position[RUN + seat], position[RUN_FROM + seat] = best_run, start
    while best_run:
        toggle(position, spare, start, (best_run & 15) - 1)
        start, best_run = (best_run & 15) - 1, best_run >> 4


@kernel
def describe(position: Row, train: int, half: int) -> Features:
    """`half` is the number that the play leaves open. The seat's plan must be up to date."""
    seat, end, markers = position[TURN], position[END + train], position[MARKERS]
    hand, spare = HAND + seat * NUMBERS, SPARE + seat * NUMBERS
    run, tail, length, from_here = position[RUN + seat], position[END + seat], 0, 0
    follows = train == seat and half + 1 == run & 15
    while run:
        following = (run & 15) - 1
        is_this_tile = 1 << tail | 1 << following == 1 << end | 1 << half
        from_here += from_here > 0 or is_this_tile
        run, tail, length = run >> 4, following, length + 1
    strays = train == seat and not follows
    runs = position[RUNNER] == seat or position[MAY_RUN] >> seat & 1 == 1

    fewest_held, marked, public_ends = 15, 0, (train != MEXICAN) << position[END + MEXICAN]
    for other in range(position[SEATS]):
        if other != seat:
            fewest_held = min(fewest_held, position[HELD + other])
            marked += markers >> other & 1
            public_ends |= (markers >> other & (other != train)) << position[END + other]
    public_ends |= (train != seat) << half
    outlets = 0
    for number in range(NUMBERS):
        outlets += (public_ends >> number & 1) * count_bits(position[spare + number])

    is_double, is_marked = half == end, markers >> seat & 1
    on_anothers = train not in (seat, MEXICAN)
    spares_next = count_bits(position[spare + half] & ~(1 << end))
    held_next = count_bits(position[hand + half] & ~(1 << end))
    unlaid_next = position[SUIT_SIZE] - position[LAID + half]
    to_the_plan = (
        min(cost(position, end, half), 40),
        8 * follows,
        8 * strays,
        strays * length,
        (runs and train == seat) * (2 + length),
        8 * (from_here > 0 and not follows),
        2 * from_here * (not follows),
        8 * (train == seat and is_marked != 0),
    )
    covering = (
        8 * is_double,
        8 * (is_double and spares_next > 0),
        8 * (is_double and held_next == 0),
        8 * (position[OPEN_DOUBLE] != NO_DOUBLE),
    )
    numbers = (
        4 * spares_next,
        4 * held_next,
        8 * (not is_double and position[spare + half] >> half & 1 == 1),
        unlaid_next - held_next,
        4 * count_bits(position[spare + end] & ~(1 << half)),
        8 * (not is_double and position[spare + end] >> end & 1 == 1),
        8 * (public_ends >> end & 1),
        3 * outlets,
        8 * on_anothers,
    )
    setting = (
        length,
        4 * min(length, 3),
        position[HELD + seat] - length,
        4 * min(position[HELD + seat] - length, 3),
        8 * is_marked,
        3 * marked,
        2 * position[SEATS],
        fewest_held,
        4 * min(fewest_held, 3),
        min(position[PILE], 30) // 2,
        BIAS,
    )
    return to_the_plan + covering + numbers + setting
