"""Plays a round of Mexican Train out, each seat planning a train from its own hand alone."""

from games.bots.search.basics import ANY_MOVE, NO_PLAY, PLACES, STOP_RUN, copy, lowest_bit
from games.bots.search.jit import Grid, Row, kernel
from games.bots.search.train_rules import (
    END,
    HAND,
    MARKERS,
    MOST_SEATS,
    NUMBERS,
    OVER,
    PILE,
    SEATS,
    SIZE,
    TURN,
    apply,
    cost,
    give,
    open_trains,
    toggle,
    worth,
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

# What a planner weighs in a play, in pips.
TILE_WORTH, FOLLOW_RUN, LIFT_MARKER, BREAK_RUN, COVERED, COVERED_FROM_RUN, UNCOVERED = range(7)


@kernel
def branches(position: Row, spare: int, end: int) -> int:
    """A double leaves the same end, so skipping it gains nothing."""
    halves = position[spare + end]
    return int(halves & 1 << end or halves)


@kernel
def plan(position: Row, seat: int, tile_worth: int, stack: Grid) -> None:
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
            value += cost(position, end, half) + tile_worth
            run |= (half + 1) << 4 * depth
            depth += 1
            steps += 1
            stack[AT, depth], stack[UNTRIED, depth] = half, branches(position, spare, half)
            if value > best_value:
                best_value, best_run = value, run
        else:
            depth -= 1
            toggle(position, spare, stack[AT, depth], end)
            value -= cost(position, stack[AT, depth], end) + tile_worth
            run &= (1 << 4 * depth) - 1
    position[RUN + seat], position[RUN_FROM + seat] = best_run, start
    while best_run:
        toggle(position, spare, start, (best_run & 15) - 1)
        start, best_run = (best_run & 15) - 1, best_run >> 4


@kernel
def merit(position: Row, seat: int, train: int, half: int, weights: Row) -> int:
    end = position[END + train]
    spare = position[SPARE + seat * NUMBERS + end]
    if train == seat and half + 1 == position[RUN + seat] & 15:
        marked = position[MARKERS] >> seat & 1
        return int(weights[FOLLOW_RUN] + marked * weights[LIFT_MARKER])
    value = cost(position, end, half)
    if train == seat or not spare >> half & 1:
        return int(value + weights[BREAK_RUN])
    if half == end:
        if spare != 1 << end:
            value += weights[COVERED]
        elif position[HAND + seat * NUMBERS + end] != 1 << end:
            value += weights[COVERED_FROM_RUN]
        else:
            value += weights[UNCOVERED]
    return int(value)


@kernel
def pick(position: Row, greedy: bool, weights: Row, stack: Grid) -> int:
    seat = position[TURN]
    trains = open_trains(position, seat)
    best, best_value = NO_PLAY, 0
    while trains:
        train = lowest_bit(trains)
        trains &= trains - 1
        end = position[END + train]
        halves = position[HAND + seat * NUMBERS + end]
        if halves and not greedy and position[RUN_FROM + seat] != position[END + seat]:
            plan(position, seat, weights[TILE_WORTH], stack)
        while halves:
            half = lowest_bit(halves)
            halves &= halves - 1
            value = (
                cost(position, end, half) if greedy else merit(position, seat, train, half, weights)
            )
            if best == NO_PLAY or value > best_value:
                high, low = max(end, half), min(end, half)
                best, best_value = (high * (high + 1) // 2 + low) * PLACES + train, value
    return best


@kernel
def advance(position: Row, move: int, deal: Row) -> None:
    """Make a move, and keep the mover's plan if it still stands."""
    seat, pile = position[TURN], position[PILE]
    if move in (NO_PLAY, STOP_RUN):
        apply(position, move, deal)
        if position[PILE] != pile:
            position[RUN_FROM + seat] = NO_PLAN
        return
    train, spare = move % PLACES, SPARE + seat * NUMBERS
    end = position[END + train]
    apply(position, move, deal)
    half = position[END + train]
    if train == seat and position[RUN_FROM + seat] == end and half + 1 == position[RUN + seat] & 15:
        position[RUN + seat] >>= 4
        position[RUN_FROM + seat] = half
    elif train != seat and position[spare + end] >> half & 1:
        toggle(position, spare, end, half)
    else:
        position[RUN_FROM + seat] = NO_PLAN


@kernel
def play_out(
    start: Row,
    seat: int,
    owners: Row,
    moves: Row,
    deals: Grid,
    greedy: Row,
    weights: Row,
    odds: Row,
    stack: Grid,
    scratch: Grid,
    outcomes: Grid,
) -> None:
    """Fill `outcomes[move, deal]`. `owners` names the seat of each tile of a deal's hands."""
    dealt, position = scratch[0], scratch[1]
    plan(start, seat, weights[TILE_WORTH], stack)
    for index in range(len(deals)):
        deal = deals[index]
        copy(start, dealt)
        for held in range(len(owners)):
            give(dealt, owners[held], deal[start[PILE] + held])
        for other in range(start[SEATS]):
            if other != seat and not greedy[index]:
                plan(dealt, other, weights[TILE_WORTH], stack)
        for choice in range(len(moves)):
            copy(dealt, position)
            if moves[choice] != ANY_MOVE:
                advance(position, moves[choice], deal)
            while position[TURN] != OVER:
                by_greed = position[TURN] != seat and greedy[index] != 0
                advance(position, pick(position, by_greed, weights, stack), deal)
            outcomes[choice, index] = worth(position, seat, odds)
