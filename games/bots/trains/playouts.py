"""Plays a round of Mexican Train out, each seat planning a train from its own hand alone."""

from games.bots.search.encoding import (
    ANY_MOVE,
    NO_PLAY,
    PLACES,
    STOP_RUN,
    copy,
    count_bits,
    lowest_bit,
)
from games.bots.search.jit import Grid, Network, Row, kernel
from games.bots.search.network import appraise
from games.bots.trains.features import NO_PLAN, RUN, RUN_FROM, SPARE, describe, plan
from games.bots.trains.rules import (
    END,
    HAND,
    NUMBERS,
    OVER,
    PILE,
    SEATS,
    TURN,
    apply,
    cost,
    give,
    open_trains,
    toggle,
    worth,
)


@kernel
def play_code(end: int, half: int, train: int) -> int:
    high, low = max(end, half), min(end, half)
    return (high * (high + 1) // 2 + low) * PLACES + train


@kernel
def pick(position: Row, greedy: bool, network: Network, stack: Grid) -> int:
    seat = position[TURN]
    hand, trains, plays = HAND + seat * NUMBERS, open_trains(position, seat), 0
    while trains:
        plays += count_bits(position[hand + position[END + lowest_bit(trains)]])
        trains &= trains - 1
    if plays > 1 and not greedy and position[RUN_FROM + seat] != position[END + seat]:
        plan(position, seat, stack)
    trains, best, best_value = open_trains(position, seat), NO_PLAY, 0
    while trains:
        train = lowest_bit(trains)
        trains &= trains - 1
        end = position[END + train]
        halves = position[hand + end]
        while halves:
            half = lowest_bit(halves)
            halves &= halves - 1
            if greedy or plays == 1:
                value = cost(position, end, half)
            else:
                value = appraise(describe(position, train, half), network, stack[0])
            if best == NO_PLAY or value > best_value:
                best, best_value = play_code(end, half, train), value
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
    network: Network,
    odds: Row,
    stack: Grid,
    scratch: Grid,
    outcomes: Grid,
) -> None:
    """Fill `outcomes[move, deal]`. `owners` names the seat of each tile of a deal's hands."""
    dealt, position = scratch[0], scratch[1]
    plan(start, seat, stack)
    for index in range(len(deals)):
        deal = deals[index]
        copy(start, dealt)
        for held in range(len(owners)):
            give(dealt, owners[held], deal[start[PILE] + held])
        for other in range(start[SEATS]):
            if other != seat and not greedy[index]:
                plan(dealt, other, stack)
        for choice in range(len(moves)):
            copy(dealt, position)
            if moves[choice] != ANY_MOVE:
                advance(position, moves[choice], deal)
            while position[TURN] != OVER:
                by_greed = position[TURN] != seat and greedy[index] != 0
                advance(position, pick(position, by_greed, network, stack), deal)
            outcomes[choice, index] = worth(position, seat, odds)
