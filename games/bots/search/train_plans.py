"""Each seat's plan in a playout of Mexican Train: the best run for its own train."""

from games.bots.search.basics import copy, lowest_bit
from games.bots.search.jit import Grid, Row, kernel
from games.bots.search.train_rules import END, HAND, MOST_SEATS, NUMBERS, SIZE, cost, toggle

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
