"""Whether a play blocks a round of Partners, and who should then win the count."""

import random
from collections.abc import Iterator, Mapping
from functools import cache

from games.bots.families.partners_chances import partners_rules_of
from games.bots.plays import Play, seat_of, unseen_tiles
from games.engine import Tile, View
from games.engine.tiles import total_pips

#: The tiles that each other seat may hold.
Possible = Mapping[int, set[Tile]]

DEALS_COUNTED = 100


def blocks(play: Play, possible: Possible) -> bool:
    """Whether the round is sure to be blocked. With tiles asleep, it may be when this is false."""
    ends = set(play.board.ends.values())
    hands = (play.rest, *possible.values())
    return bool(play.rest) and all(ends.isdisjoint(tile) for hand in hands for tile in hand)


def count_chance(view: View, play: Play, possible: Possible) -> float:
    """The chance that the seat's side wins the count after this block."""
    rules, seat, wins = partners_rules_of(view), seat_of(view), 0
    for others in _hands_pips(view, possible):
        pips = {seat: total_pips(play.rest), **others}
        winner = rules.block_winner(tuple(pips[each] for each in range(rules.seats)), seat)
        wins += winner in rules.side_of(seat)
    return wins / DEALS_COUNTED


def _hands_pips(view: View, possible: Possible) -> Iterator[dict[int, int]]:
    """The other hands' pips in a fixed sample of the deals that agree with the evidence."""
    unseen, rng = unseen_tiles(view), random.Random(0)
    seats = list(possible)
    # Room is how many tiles each of these seats has yet to be given, and then how many sleep.
    empty = (*(view.hand_counts[seat] for seat in seats), view.pile_count)

    @cache
    def ways(room: tuple[int, ...]) -> dict[tuple[int, tuple[int, ...]], int]:
        """For each holder of the next tile and the room then left, the ways to deal the rest."""
        tile, found = unseen[sum(room) - 1], {}
        for holder, space in enumerate(room):
            if space and (holder == len(seats) or tile in possible[seats[holder]]):
                left = (*room[:holder], space - 1, *room[holder + 1 :])
                found[holder, left] = sum(ways(left).values()) if any(left) else 1
        return found

    for _ in range(DEALS_COUNTED):
        room, pips = empty, [0] * len(empty)
        for tile in reversed(unseen):
            [(holder, room)] = rng.choices(list(ways(room)), list(ways(room).values()))
            pips[holder] += tile.pips
        yield dict(zip(seats, pips, strict=False))
