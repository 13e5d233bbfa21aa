"""Plays a line game's round out. Within a playout too, neither seat looks at the other's hand."""

from games.bots.line.board import OVER
from games.bots.search.encoding import ANY_MOVE, NO_PLAY, PLACES, copy, count_bits, lowest_bit, roll
from games.bots.search.jit import Grid, Network, Row, kernel
from games.bots.search.network import appraise
from games.bots.two_hands.belief import greed
from games.bots.two_hands.features import describe
from games.bots.two_hands.rules import HAND, PILE, TURN, apply, fitting, worth

#: Small random amounts break a greedy player's ties, so that playouts don't all lean one way.
JITTER = 8


@kernel
def pick(position: Row, greedy: bool, network: Network, dice: Row, scratch: Row) -> int:
    hand, plays = position[HAND + position[TURN]], 0
    for place in range(4):
        plays += count_bits(hand & fitting(position, place))
    best, best_value = NO_PLAY, 0
    for place in range(4):
        tiles = hand & fitting(position, place)
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            if plays == 1:
                return tile * PLACES + place
            if greedy:
                value = greed(position, tile, place) * JITTER + roll(dice, JITTER)
            else:
                value = appraise(describe(position, tile, place, scratch), network, scratch)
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
    network: Network,
    chances: Grid,
    dice: Row,
    scratch: Grid,
    outcomes: Grid,
) -> None:
    """Fill `outcomes[move, deal]` with the seat's chance of the match after the round."""
    position = scratch[0, : len(start)]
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
                apply(position, pick(position, by_greed, network, dice, scratch[1]), deal)
            outcomes[choice, index] = worth(position, seat, chances)
