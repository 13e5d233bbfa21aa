"""Plays a round on a line out. Within a playout too, no seat looks at another's hand."""

from games.bots.line.board import BOARD_SIZE, CLOSED, END, OVER, TERM, UNLAID, count_after, lay
from games.bots.line.rules import (
    ALLY,
    COUNTS_ENDS,
    FIXED,
    HAND,
    HELD,
    NEXT,
    OPENED,
    POINTS,
    SCORE,
    SIDE,
    SIDES,
    SUIT,
    TRIAL,
    TURN,
    VOID,
    apply,
    fitting,
    open_places,
    play_points,
    points_for,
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

# What a careful player weighs in a play: its pips, its points and the points that it offers,
PIP, POINT, REPLY_POINT = range(3)
# in their own hand,
DOUBLE, FOLLOW_UP, LOST_SUIT, OWN_END, HELD_END = range(3, 8)
# in what the next seat, their ally and the later seats could answer,
REPLY, NO_REPLY, NO_SUPPORT, LATE_REPLY = range(8, 12)
# and in whose numbers it leaves open.
ALLYS_NUMBER, RIVALS_NUMBER = range(12, 14)
#: Small random amounts break ties, so that playouts don't all lean the same way.
JITTER = 8
#: An outcome has so many bits for each side's score, the first side's lowest.
SCORE_BITS = 15


@kernel
def offered(position: Row, tile: int, place: int, seat: int, tiles: int) -> int:
    """The sum of all that these tiles could score for a seat, straight after a play."""
    board, total = position[TRIAL:POINTS], 0
    copy(position[:BOARD_SIZE], board)
    lay(board, tile, place)
    for other in range(open_places(board)):
        replies = tiles & SUIT[board[END + other]]
        while replies:
            total += points_for(position, seat, count_after(board, lowest_bit(replies), other))
            replies &= replies - 1
    return total


@kernel
def end_after(position: Row, tile: int, place: int, other: int) -> int:
    """The number at another place once a tile is laid."""
    if position[END] == CLOSED:
        return int(LOW[tile] if other else HIGH[tile])
    return int(PIPS[tile] - position[END + place] if other == place else position[END + other])


@kernel
def merit(position: Row, hand: int, tile: int, place: int, weights: Row) -> int:
    seat, high, low = position[TURN], HIGH[tile], LOW[tile]
    rest, unseen = hand & ~(1 << tile), position[UNLAID] & ~hand
    value, fit, numbers = 0, 0, 0
    for each in range(open_places(position)):
        end = end_after(position, tile, place, each)
        fit |= SUIT[end]
        numbers |= 1 << end
        if rest & SUIT[end]:
            value += weights[HELD_END] + weights[OWN_END] * (not unseen & SUIT[end])
    other, is_next, theirs = position[NEXT + seat], True, 0
    while other != seat:
        held, possible = position[HELD + other], unseen & ~position[VOID + other]
        replies = count_bits(possible & fit)
        if held and other == position[ALLY + seat]:
            value += weights[NO_SUPPORT] * (not replies)
            value += weights[ALLYS_NUMBER] * count_bits(numbers & position[OPENED + other])
        elif held:
            theirs |= position[OPENED + other]
            value += weights[REPLY if is_next else LATE_REPLY] * replies
            value += weights[NO_REPLY] * (is_next and not replies)
            if is_next and replies and position[COUNTS_ENDS]:
                points = offered(position, tile, place, other, possible)
                value += weights[REPLY_POINT] * points * held // count_bits(possible)
        is_next &= held == 0
        other = position[NEXT + other]
    return int(
        value
        + weights[PIP] * PIPS[tile]
        + weights[POINT] * play_points(position, tile, place)
        + weights[DOUBLE] * (high == low)
        + weights[FOLLOW_UP] * count_bits(rest & fit)
        + weights[LOST_SUIT] * ((not rest & SUIT[high]) + (not rest & SUIT[low]))
        + weights[RIVALS_NUMBER] * count_bits(numbers & theirs)
    )


@kernel
def greed(position: Row, tile: int, place: int) -> int:
    """The highest score, and then the heaviest tile."""
    return int(play_points(position, tile, place) * 32 + PIPS[tile])


@kernel
def distinct_plays(position: Row, hand: int, place: int) -> int:
    """The tiles that fit a place, unless an earlier place is just like it."""
    for other in range(place):
        counts_alike = not position[COUNTS_ENDS] or position[TERM + other] == position[TERM + place]
        if position[END + other] == position[END + place] and counts_alike:
            return 0
    return fitting(position, hand, place)


@kernel
def count_plays(position: Row, hand: int) -> int:
    plays = 0
    for place in range(open_places(position)):
        plays += count_bits(distinct_plays(position, hand, place))
    return plays


@kernel
def pick(position: Row, greedy: bool, weights: Row, dice: Row) -> int:
    hand = position[HAND + position[TURN]]
    plays = count_plays(position, hand)
    best, best_value = NO_PLAY, 0
    for place in range(open_places(position) if plays else 0):
        tiles = distinct_plays(position, hand, place)
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            if plays == 1:
                return tile * PLACES + place
            if greedy:
                value = greed(position, tile, place) * JITTER
            else:
                value = merit(position, hand, tile, place, weights)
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

    `owners` has the seat that holds each tile of a deal, past those of the pile.
    """
    side, pile = start[SIDE + seat], deals.shape[1] - len(owners)
    copy(start, position)
    for index in range(len(deals)):
        deal, seed = deals[index], dice[0]
        for choice in range(len(moves)):
            dice[0] = seed
            copy(start[:FIXED], position)
            for slot in range(len(owners)):
                position[HAND + owners[slot]] |= 1 << deal[pile + slot]
            if moves[choice] != ANY_MOVE:
                apply(position, moves[choice], deal)
            while position[TURN] != OVER:
                by_greed = position[SIDE + position[TURN]] != side and greedy[index] != 0
                apply(position, pick(position, by_greed, weights, dice), deal)
            for each in range(position[SIDES]):
                outcomes[choice, index] |= position[SCORE + each] << SCORE_BITS * each
