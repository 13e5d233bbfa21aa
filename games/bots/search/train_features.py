"""Describes a play in Mexican Train to its network, from what the seat on turn knows.

A change here needs a new network. The factors only bring the features to a like size.
"""

from games.bots.search.basics import count_bits
from games.bots.search.jit import Features, Row, kernel
from games.bots.search.network import BIAS
from games.bots.search.train_plans import RUN, SPARE
from games.bots.search.train_rules import (
    END,
    HAND,
    HELD,
    LAID,
    MARKERS,
    MAY_RUN,
    MEXICAN,
    NO_DOUBLE,
    NUMBERS,
    OPEN_DOUBLE,
    PILE,
    RUNNER,
    SEATS,
    SUIT_SIZE,
    TURN,
    cost,
)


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
