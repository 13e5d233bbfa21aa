"""Why a move is good: facts that a player can check from their own seat."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from games.bots.evidence import possible_tiles
from games.bots.planner import best_run
from games.bots.plays import Play, reply_points, seat_of, try_play, unseen_tiles
from games.engine import DRAW, GAMES, Line, Move, Trains, View
from games.engine.moves import SEAT_TRAINS


class Reason(StrEnum):
    """Stored reviews hold these values, so none may be renamed."""

    MUST_DRAW = "must-draw"
    MUST_PASS = "must-pass"
    GOES_OUT = "goes-out"
    WINS_MATCH = "wins-match"
    ONLY_TILE = "only-tile"
    SCORES = "scores"
    SHUTS_OUT = "shuts-out"
    DENIES_FIVES = "denies-fives"
    OWNS_END = "owns-end"
    SHEDS_DOUBLE = "sheds-double"
    FOLLOWS_UP = "follows-up"
    KEEPS_SUITS = "keeps-suits"
    FEWEST_REPLIES = "fewest-replies"
    LIFTS_MARKER = "lifts-marker"
    DOUBLE_AND_COVER = "double-and-cover"
    STARTS_RUN = "starts-run"
    KEEPS_RUN = "keeps-run"
    HEAVIEST = "heaviest"
    SHEDS_PIPS = "sheds-pips"
    PLAYS_OUT_BEST = "plays-out-best"


@dataclass(frozen=True)
class Advice:
    """`number` is the one figure that the reason quotes: points, tiles, pips or an end."""

    move: Move
    reason: Reason
    number: int = 0


#: A reason, its figure, and how strongly it holds compared with the same reason for another move.
Fact = tuple[Reason, int, int]


def advice_for(view: View, move: Move, rivals: Iterable[Move], searched: bool = False) -> Advice:
    """The most telling fact that sets `move` apart from its rivals."""
    if move.tile is None:
        return Advice(move, Reason.MUST_DRAW if move == DRAW else Reason.MUST_PASS)
    play = try_play(view, move)
    if play.points and view.scores[seat_of(view)] + play.points >= _goal(view):
        return Advice(move, Reason.WINS_MATCH, play.points)
    if not play.rest:
        return Advice(move, Reason.GOES_OUT)
    others = [
        {reason: strength for reason, _, strength in _facts(view, try_play(view, rival))}
        for rival in rivals
        if rival != move
    ]
    for reason, number, strength in _facts(view, play):
        theirs = [other.get(reason, -1) for other in others]
        if theirs and min(theirs) < strength >= max(theirs):
            return Advice(move, reason, number)
    if play.points and all(other.get(Reason.SCORES, 0) <= play.points for other in others):
        return Advice(move, Reason.SCORES, play.points)
    if searched:
        return Advice(move, Reason.PLAYS_OUT_BEST)
    if all(legal.tile == move.tile for legal in view.legal):
        return Advice(move, Reason.ONLY_TILE)
    return Advice(move, Reason.SHEDS_PIPS, play.tile.pips)


def _goal(view: View) -> int:
    return GAMES[view.game].goals[view.length]


def _facts(view: View, play: Play) -> Iterator[Fact]:
    """What is true of a play, the most telling first."""
    if isinstance(play.board, Line):
        yield from _line_facts(view, play, play.board)
    else:
        yield from _train_facts(view, play, play.board)
    if all(move.tile and move.tile.pips <= play.tile.pips for move in view.legal):
        yield Reason.HEAVIEST, play.tile.pips, 0


def _line_facts(view: View, play: Play, line: Line) -> Iterator[Fact]:
    ends = set(line.ends.values())
    unseen = unseen_tiles(view)
    replies = [tile for tile in possible_tiles(view) if not ends.isdisjoint(tile)]
    if play.points:
        yield Reason.SCORES, play.points, play.points
    if not replies:
        yield Reason.SHUTS_OUT, 0, 0
    if line.has_spinner and not any(reply_points(view, play, tile) for tile in unseen):
        yield Reason.DENIES_FIVES, 0, 0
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


def _train_facts(view: View, play: Play, trains: Trains) -> Iterator[Fact]:
    assert isinstance(view.board, Trains)
    seat = seat_of(view)
    own = SEAT_TRAINS[seat]
    run = len(best_run(trains.ends[own], play.rest))
    if seat in view.board.markers - trains.markers:
        yield Reason.LIFTS_MARKER, 0, 0
    if trains.open_double and any(play.tile.high in tile for tile in play.rest):
        yield Reason.DOUBLE_AND_COVER, 0, 0
    if run and play.move.place == own:
        yield Reason.STARTS_RUN, run + 1, run
    elif run and run >= len(best_run(trains.ends[own], view.hand)):
        yield Reason.KEEPS_RUN, run, run
