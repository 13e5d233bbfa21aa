"""Plays a round of Partners out. Within a playout too, no seat looks at another's hand."""

from games.bots.search.basics import (
    ANY_MOVE,
    HALVES,
    HIGH,
    LOW,
    NO_PLAY,
    PIPS,
    PLACES,
    copy,
    count_bits,
    lowest_bit,
    roll,
)
from games.bots.search.jit import Grid, Row, kernel
from games.bots.search.line_rules import CLOSED, OVER
from games.bots.search.partners_rules import (
    END,
    HAND,
    OPENED,
    SCORE,
    SEATS,
    SUIT,
    TURN,
    UNLAID,
    VOID,
    apply,
    fitting,
)

# What a careful player weighs in a play: in their own hand,
PIP, DOUBLE, FOLLOW_UP, NO_FOLLOW_UP, LOST_SUIT, LONE_DOUBLE, OWN_END, HELD_END = range(8)
# in what the next seat, their partner and the seat before them could answer,
REPLY, NO_REPLY, SUPPORT, NO_SUPPORT, LATE_REPLY, NO_LATE_REPLY = range(8, 14)
# and in whose numbers it leaves open.
PARTNERS_NUMBER, OPPONENTS_NUMBER = range(14, 16)
#: Small random amounts break ties, so that playouts don't all lean the same way.
JITTER = 8
#: An outcome is `ours * SCORE_SPAN + theirs`. No score comes near it.
SCORE_SPAN = 1 << 16


@kernel
def merit(position: Row, hand: int, tile: int, place: int, weights: Row) -> int:
    seat, high, low = position[TURN], HIGH[tile], LOW[tile]
    after, partner, before = (seat + 1) % SEATS, (seat + 2) % SEATS, (seat + 3) % SEATS
    if position[END] == CLOSED:
        opened, kept = high, low
    else:
        opened, kept = PIPS[tile] - position[END + place], position[END + 1 - place]
    rest, unseen = hand & ~(1 << tile), position[UNLAID] & ~hand
    fit, numbers = SUIT[opened] | SUIT[kept], 1 << opened | 1 << kept
    replies = unseen & fit & ~position[VOID + after]
    support = unseen & fit & ~position[VOID + partner]
    late_replies = unseen & fit & ~position[VOID + before]
    theirs = position[OPENED + after] | position[OPENED + before]
    value = (
        weights[PIP] * PIPS[tile]
        + weights[DOUBLE] * (high == low)
        + weights[FOLLOW_UP] * count_bits(rest & fit)
        + weights[NO_FOLLOW_UP] * (not rest & fit)
        + weights[REPLY] * count_bits(replies)
        + weights[NO_REPLY] * (not replies)
        + weights[SUPPORT] * count_bits(support)
        + weights[NO_SUPPORT] * (not support)
        + weights[LATE_REPLY] * count_bits(late_replies)
        + weights[NO_LATE_REPLY] * (not late_replies)
        + weights[PARTNERS_NUMBER] * count_bits(numbers & position[OPENED + partner])
        + weights[OPPONENTS_NUMBER] * count_bits(numbers & theirs)
    )
    for half in (high, low):
        left = rest & SUIT[half]
        if not left:
            value += weights[LOST_SUIT]
        elif not left & (left - 1) and HALVES[lowest_bit(left)] == 1 << half:
            value += weights[LONE_DOUBLE]
    for end in (opened, kept):
        if rest & SUIT[end]:
            value += weights[HELD_END] + weights[OWN_END] * (not unseen & SUIT[end])
    return int(value)


@kernel
def pick(position: Row, greedy: bool, weights: Row, dice: Row) -> int:
    hand = position[HAND + position[TURN]]
    best, best_value = NO_PLAY, 0
    for place in range(1 if position[END] == position[END + 1] else 2):
        tiles = fitting(position, hand, place)
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            value = PIPS[tile] * JITTER if greedy else merit(position, hand, tile, place, weights)
            value += roll(dice, JITTER)
            if best == NO_PLAY or value > best_value:
                best, best_value = tile * PLACES + place, value
    return best


@kernel
def play_out(
    start: Row,
    seat: int,
    owners: Row,
    moves: Row,
    deals: Grid,
    greedy: Row,
    weights: Row,
    dice: Row,
    position: Row,
    outcomes: Grid,
) -> None:
    """Fill `outcomes[move, deal]` with the scores after the round.

    `owners` has the seat that holds each tile of a deal, past the ones that sleep.
    """
    side, asleep = seat & 1, deals.shape[1] - len(owners)
    for index in range(len(deals)):
        seed = dice[0]
        for choice in range(len(moves)):
            dice[0] = seed
            copy(start, position)
            for slot in range(len(owners)):
                position[HAND + owners[slot]] |= 1 << deals[index, asleep + slot]
            if moves[choice] != ANY_MOVE:
                apply(position, moves[choice])
            while position[TURN] != OVER:
                by_greed = position[TURN] & 1 != side and greedy[index] != 0
                apply(position, pick(position, by_greed, weights, dice))
            ours, theirs = position[SCORE + side], position[SCORE + 1 - side]
            outcomes[choice, index] = ours * SCORE_SPAN + theirs
