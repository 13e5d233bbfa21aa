"""Solves a line game's round once the pile is empty, when counting shows the other hand."""

from games.bots.line.board import OVER
from games.bots.search.encoding import CERTAIN, NO_PLAY, PLACES, copy, lowest_bit
from games.bots.search.jit import Grid, Row, kernel
from games.bots.two_hands.rules import HAND, SIZE, TURN, apply, fitting, playable, worth

# A frame of the search is a position and then these. Numba can't cache a recursive function.
ALPHA, BETA, PLACE, UNTRIED = range(SIZE, SIZE + 4)
FRAME_SIZE = SIZE + 4
#: Every tile, each after a pass.
MAX_DEPTH = 60
UNSOLVED = -1
_NO_MORE = -2


@kernel
def next_move(frame: Row) -> int:
    hand = frame[HAND + frame[TURN]]
    if frame[PLACE] < 0 and not hand & playable(frame):
        frame[PLACE] = 3
        return NO_PLAY
    while not frame[UNTRIED]:
        if frame[PLACE] == 3:
            return _NO_MORE
        frame[PLACE] += 1
        frame[UNTRIED] = hand & fitting(frame, frame[PLACE])
    tile = lowest_bit(frame[UNTRIED])
    frame[UNTRIED] &= frame[UNTRIED] - 1
    return int(tile * PLACES + frame[PLACE])


@kernel
def solve(start: Row, seat: int, chances: Grid, budget: int, stack: Grid) -> int:
    """The seat's chance after best play by both, by alpha-beta; UNSOLVED past `budget` steps."""
    copy(start, stack[0])
    stack[0, ALPHA], stack[0, BETA], stack[0, PLACE], stack[0, UNTRIED] = 0, CERTAIN, -1, 0
    depth = 0
    for _ in range(budget):
        frame = stack[depth]
        if frame[TURN] == OVER:
            value = worth(frame, seat, chances)
        else:
            move = next_move(frame) if frame[ALPHA] < frame[BETA] else _NO_MORE
            if move != _NO_MORE:
                depth += 1
                copy(frame, stack[depth])
                stack[depth, PLACE], stack[depth, UNTRIED] = -1, 0
                apply(stack[depth], move, start[:0])
                continue
            value = frame[ALPHA] if frame[TURN] == seat else frame[BETA]
        if depth == 0:
            return value
        depth -= 1
        parent = stack[depth]
        if parent[TURN] == seat:
            parent[ALPHA] = min(max(parent[ALPHA], value), parent[BETA])
        else:
            parent[BETA] = max(min(parent[BETA], value), parent[ALPHA])
    return UNSOLVED
