"""How computers play two hands on a line."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import erf, sqrt
from typing import NamedTuple

from games.bots.plays import Play, seat_of, unseen_tiles
from games.bots.reasons import Fact, Reason
from games.bots.strategy import Strategy, Tuning
from games.engine import TIMEOUT, Line, Tile, View, rules_of

# What medium thinks each thing is worth, in pips shed.
DOUBLE_WORTH = 6
SUIT_WORTH = 3
FOLLOW_UP_WORTH = 3
REPLY_COST = 12
POINT_WORTH = 3


class Race(NamedTuple):
    """A lead is measured against the root of the points still to be scored.

    The constants are maximum-likelihood fits to matches between the search's playout players.
    """

    spread: float
    slack: int

    def chance(self, we_need: int, they_need: int) -> float:
        if min(we_need, they_need) <= 0:
            return float(we_need <= 0)
        doubt = self.spread * sqrt(2 * (we_need + they_need + self.slack))
        return (1 + erf((they_need - we_need) / doubt)) / 2


ONE_ROUND = Race(1.0, 0)


@dataclass(frozen=True)
class LineStrategy(Strategy):
    race: Race = ONE_ROUND

    def merits(self, view: View, plays: list[Play]) -> list[float]:
        theirs = possible_tiles(view)
        return [_merit(view, play, theirs) for play in plays]

    def chance(self, view: View) -> float:
        goal = rules_of(view).goals.get(view.length, 1)
        ours, theirs = view.scores[seat_of(view)], view.scores[opponent_of(view)]
        return self.race.chance(goal - ours, goal - theirs)

    def facts(self, view: View, play: Play) -> Iterator[Fact]:
        line = play.board
        assert isinstance(line, Line)
        ends = set(line.ends.values())
        unseen = unseen_tiles(view)
        replies = [tile for tile in possible_tiles(view) if not ends.isdisjoint(tile)]
        if play.points:
            yield Reason.SCORES, play.points, play.points
        if not replies:
            yield Reason.SHUTS_OUT, 0, 0
        if line.has_spinner and not any(_reply_points(view, play, tile) for tile in unseen):
            yield Reason.DENIES_FIVES, 0, 0
        yield from hand_facts(view, play)


TUNED = {
    "duel": LineStrategy(
        Tuning(heats=(96, 192, 256), most_work=5000, hint_effort=1, review_samples=4096, doubt=0.12)
    ),
    "draw": LineStrategy(
        Tuning(
            heats=(96, 192, 288),
            most_work=6000,
            hint_effort=2,
            review_samples=1024,
            goal_per_round=15,
        ),
        Race(5.5, 40),
    ),
    "all-fives": LineStrategy(
        Tuning(
            heats=(128, 256, 384),
            most_work=6000,
            hint_effort=2,
            review_samples=2048,
            goal_per_round=30,
        ),
        Race(3.5, 0),
    ),
}


def opponent_of(view: View) -> int:
    """The other seat of a game for two."""
    [opponent] = rules_of(view).opponents_of(seat_of(view))
    return opponent


def possible_tiles(view: View) -> list[Tile]:
    """Those that the opponent may hold. A draw or a pass speaks only of the tiles held then."""
    rules, opponent = rules_of(view), opponent_of(view)
    board = rules.empty_board(view.round)
    # For each of their tiles, oldest first, the numbers that it can't carry.
    lacks = [frozenset[int]()] * rules.hand_size
    for seat, move, drew, *_ in view.events:
        if move.tile:
            board = board.lay(move.tile, move.place)
            if seat == opponent:
                # Older tiles are known to lack more, so taking the oldest that fits assumes least.
                lacks.remove(next(lack for lack in lacks if lack.isdisjoint(move.tile)))
        elif seat == opponent:
            wanted = () if move == TIMEOUT else board.ends.values()
            lacks = [lack.union(wanted) for lack in lacks] + [frozenset()] * drew
    return list(filter(lacks[-1].isdisjoint, unseen_tiles(view)))


def hand_facts(view: View, play: Play) -> Iterator[Fact]:
    """What is true of a play on a line, whoever holds the tiles that the seat has not seen."""
    ends, unseen = set(play.board.ends.values()), unseen_tiles(view)
    for end in sorted(play.opened):
        if any(end in tile for tile in play.rest) and not any(end in tile for tile in unseen):
            yield Reason.OWNS_END, end, 0
    if play.tile.is_double:
        yield Reason.SHEDS_DOUBLE, 0, 0
    if follow_ups := sum(not ends.isdisjoint(tile) for tile in play.rest):
        yield Reason.FOLLOWS_UP, follow_ups, follow_ups
    if all(any(half in tile for tile in play.rest) for half in play.tile):
        yield Reason.KEEPS_SUITS, 0, 0
    fitting = sum(not ends.isdisjoint(tile) for tile in unseen)
    if 0 < fitting <= len(unseen) / 2:
        yield Reason.FEWEST_REPLIES, fitting, len(unseen) - fitting


def _merit(view: View, play: Play, theirs: list[Tile]) -> float:
    assert isinstance(play.board, Line)
    ends = set(play.board.ends.values())
    held = view.hand_counts[opponent_of(view)]
    replies = [tile for tile in theirs if not ends.isdisjoint(tile)]
    merit = (
        play.tile.pips / 2
        + DOUBLE_WORTH * play.tile.is_double
        + SUIT_WORTH * len({half for tile in play.rest for half in tile})
        + FOLLOW_UP_WORTH * sum(any(end in tile for tile in play.rest) for end in ends)
        - REPLY_COST * (1 - (1 - len(replies) / len(theirs)) ** held)
    )
    if play.board.has_spinner:
        points = [_reply_points(view, play, tile) for tile in replies]
        merit += POINT_WORTH * (play.points - _expected_best(points, held / len(theirs)))
    return merit


def _reply_points(view: View, play: Play, tile: Tile) -> int:
    """The most that `tile` could score straight after `play`."""
    rules, board = rules_of(view), play.board
    places = (place for place, end in board.ends.items() if end in tile)
    return max((rules.points_for(board.lay(tile, place)) for place in places), default=0)


def _expected_best(points: list[int], chance_held: float) -> float:
    """The best of these scores, on average, if each is held with the same chance."""
    ranked = enumerate(sorted(points, reverse=True))
    return sum(score * chance_held * (1 - chance_held) ** rank for rank, score in ranked)
