"""Two hands and a line: Duel, Draw and All Fives."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import erf, sqrt
from typing import NamedTuple

from games.bots.evidence import possible_tiles
from games.bots.plays import Play, opponent_of, reply_points, seat_of, unseen_tiles
from games.bots.reasons import Fact, Reason
from games.bots.strategy import Strategy, Tuning
from games.engine import Line, Tile, View, rules_of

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
        theirs = possible_tiles(view, opponent_of(view))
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
        replies = [
            tile for tile in possible_tiles(view, opponent_of(view)) if not ends.isdisjoint(tile)
        ]
        if play.points:
            yield Reason.SCORES, play.points, play.points
        if not replies:
            yield Reason.SHUTS_OUT, 0, 0
        if line.has_spinner and not any(reply_points(view, play, tile) for tile in unseen):
            yield Reason.DENIES_FIVES, 0, 0
        yield from hand_facts(view, play)


DUEL = LineStrategy(
    Tuning(
        heats=(96, 192, 256),
        most_work=5000,
        hint_effort=1,
        review_samples=4096,
        doubt=0.12,
    )
)
DRAW = LineStrategy(
    Tuning(
        heats=(96, 192, 288),
        most_work=6000,
        hint_effort=2,
        review_samples=1024,
        goal_per_round=15,
    ),
    Race(5.5, 40),
)
ALL_FIVES = LineStrategy(
    Tuning(
        heats=(128, 256, 384),
        most_work=6000,
        hint_effort=2,
        review_samples=2048,
        goal_per_round=30,
    ),
    Race(3.5, 0),
)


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
        points = [reply_points(view, play, tile) for tile in replies]
        merit += POINT_WORTH * (play.points - _expected_best(points, held / len(theirs)))
    return merit


def _expected_best(points: list[int], chance_held: float) -> float:
    """The best of these scores, on average, if each is held with the same chance."""
    ranked = enumerate(sorted(points, reverse=True))
    return sum(score * chance_held * (1 - chance_held) ** rank for rank, score in ranked)
