"""The computers that choose without searching."""

import random

from games.bots.evidence import possible_tiles
from games.bots.planner import TILE_WORTH, best_run
from games.bots.plays import Play, legal_plays, reply_points, seat_of
from games.engine import Line, Move, Tile, Trains, View
from games.engine.moves import SEAT_TRAINS

#: How often a beginner looks for points or weight before playing.
EASY_ATTENTION = 0.3

# What medium thinks each thing is worth, in pips shed.
DOUBLE_WORTH = 6
SUIT_WORTH = 3
FOLLOW_UP_WORTH = 3
REPLY_COST = 12
POINT_WORTH = 3
MARKER_WORTH = 10


def baseline_move(view: View) -> Move:
    """The yardstick: the highest score, then the heaviest tile."""
    return max(legal_plays(view), key=lambda play: (play.points, play.tile.pips)).move


def easy_move(view: View, rng: random.Random) -> Move:
    """A beginner mostly plays whichever tile they notice, and never plans."""
    return baseline_move(view) if rng.random() < EASY_ATTENTION else rng.choice(sorted(view.legal))


def medium_move(view: View) -> Move:
    plays = legal_plays(view)
    if isinstance(view.board, Trains):
        return max(plays, key=lambda play: train_merit(view, play)).move
    theirs = possible_tiles(view)
    return max(plays, key=lambda play: _line_merit(view, play, theirs)).move


def _line_merit(view: View, play: Play, theirs: list[Tile]) -> float:
    assert isinstance(play.board, Line)
    ends = set(play.board.ends.values())
    held = view.hand_counts[1 - seat_of(view)]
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


def train_merit(view: View, play: Play) -> float:
    """Tiles outside the planned train are the ones that will be left, so shed those first."""
    assert isinstance(view.board, Trains)
    assert isinstance(play.board, Trains)
    seat = seat_of(view)
    run = best_run(play.board.ends[SEAT_TRAINS[seat]], play.rest)
    spare = [tile for tile in play.rest if tile not in run]
    merit = play.tile.pips / 10 - sum(tile.pips + TILE_WORTH for tile in spare)
    if seat in view.board.markers - play.board.markers:
        merit += MARKER_WORTH
    if play.board.open_double:
        covered = any(play.tile.high in tile for tile in play.rest)
        merit += DOUBLE_WORTH if covered else -MARKER_WORTH
    return merit
