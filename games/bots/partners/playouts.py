"""Plays a round of Partners out. Within a playout too, no seat looks at another's hand."""

from games.bots.line.rules import CLOSED, OVER
from games.bots.partners.rules import (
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
from games.bots.search.encoding import (
    ANY_MOVE,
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

# What a careful player weighs in a play: in their own hand,
PIP, DOUBLE, FOLLOW_UP, LOST_SUIT, OWN_END, HELD_END = range(6)
# in what the next seat, their partner and the seat before them could answer,
REPLY, NO_REPLY, NO_SUPPORT, LATE_REPLY = range(6, 10)
# and in whose numbers it leaves open.
PARTNERS_NUMBER, OPPONENTS_NUMBER = range(10, 12)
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
        + weights[LOST_SUIT] * ((not rest & SUIT[high]) + (not rest & SUIT[low]))
        + weights[REPLY] * count_bits(replies)
        + weights[NO_REPLY] * (not replies)
        + weights[NO_SUPPORT] * (not support)
        + weights[LATE_REPLY] * count_bits(late_replies)
        + weights[PARTNERS_NUMBER] * count_bits(numbers & position[OPENED + partner])
        + weights[OPPONENTS_NUMBER] * count_bits(numbers & theirs)
    )
    for end in (opened, kept):
        if rest & SUIT[end]:
            value += weights[HELD_END] + weights[OWN_END] * (not unseen & SUIT[end])
    return int(value)


@kernel
def distinct_plays(position: Row, hand: int) -> tuple[int, int]:
    """The tiles that fit on the left, and those that fit on the right if that end differs."""
    alike = position[END] == position[END + 1]
    return fitting(position, hand, 0), 0 if alike else fitting(position, hand, 1)


@kernel
def pick(position: Row, greedy: bool, weights: Row, dice: Row) -> int:
    hand = position[HAND + position[TURN]]
    left, right = distinct_plays(position, hand)
    if count_bits(left) + count_bits(right) == 1:
        return lowest_bit(left | right) * PLACES + (right != 0)
    best, best_value = NO_PLAY, 0
    for place in range(2):
        tiles = right if place else left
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
