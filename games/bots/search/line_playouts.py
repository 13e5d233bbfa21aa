"""Plays a line game's round out. Within a playout too, neither seat looks at the other's hand."""

from games.bots.search.basics import (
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
from games.bots.search.line_belief import greed
from games.bots.search.line_rules import (
    ALL_TILES,
    END,
    HAND,
    OVER,
    PILE,
    SUIT,
    TURN,
    UNLAID,
    VOID,
    apply,
    fitting,
    playable,
    points_for,
    worth,
)

# What a careful player weighs in a play.
PIP, DOUBLE, POINT, FOLLOW_UP, NO_FOLLOW_UP, REPLY, NO_REPLY, LOST_SUIT, OWN_END = range(9)
#: Small random amounts break ties, so that playouts don't all lean the same way.
JITTER = 8


@kernel
def merit(position: Row, tile: int, place: int, weights: Row) -> int:
    seat = position[TURN]
    rest = position[HAND + seat] & ~(1 << tile)
    high, low = SUIT[HIGH[tile]], SUIT[LOW[tile]]
    if position[UNLAID] == ALL_TILES:
        opened = high | low
    else:
        opened = SUIT[PIPS[tile] - position[END + place]]
    fit = opened
    for other in range(4):
        if other != place:
            fit |= SUIT[position[END + other]]
    unseen = position[UNLAID] & ~position[HAND + seat]
    replies = unseen & fit & ~position[VOID + 1 - seat]
    return int(
        weights[PIP] * PIPS[tile]
        + weights[DOUBLE] * (high == low)
        + weights[POINT] * points_for(position, tile, place)
        + weights[FOLLOW_UP] * count_bits(rest & fit)
        + weights[NO_FOLLOW_UP] * (not rest & fit)
        + weights[REPLY] * count_bits(replies)
        + weights[NO_REPLY] * (not replies)
        + weights[LOST_SUIT] * ((not rest & high) + (not rest & low))
        + weights[OWN_END] * (not unseen & fit)
    )


@kernel
def pick(position: Row, greedy: bool, weights: Row, dice: Row) -> int:
    hand = position[HAND + position[TURN]]
    if not hand & playable(position):
        return NO_PLAY
    best, best_value = NO_PLAY, 0
    for place in range(4):
        tiles = hand & fitting(position, place)
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            if greedy:
                value = greed(position, tile, place) * JITTER
            else:
                value = merit(position, tile, place, weights)
            value += roll(dice, JITTER)
            if best == NO_PLAY or value > best_value:
                best, best_value = tile * PLACES + place, value
    return best


@kernel
def play_out(
    start: Row,
    seat: int,
    moves: Row,
    deals: Grid,
    greedy: Row,
    weights: Row,
    chances: Grid,
    dice: Row,
    position: Row,
    outcomes: Grid,
) -> None:
    """Fill `outcomes[move, deal]` with the seat's chance of the match after the round."""
    for index in range(len(deals)):
        deal = deals[index]
        theirs = 0
        for tile in deal[start[PILE] :]:
            theirs |= 1 << tile
        seed = dice[0]
        for choice in range(len(moves)):
            dice[0] = seed
            copy(start, position)
            position[HAND + 1 - seat] = theirs
            if moves[choice] != ANY_MOVE:
                apply(position, moves[choice], deal)
            while position[TURN] != OVER:
                by_greed = position[TURN] != seat and greedy[index] != 0
                apply(position, pick(position, by_greed, weights, dice), deal)
            outcomes[choice, index] = worth(position, seat, chances)
