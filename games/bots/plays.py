"""The plays open to a seat, and what each would leave behind."""

from collections.abc import Hashable
from math import inf
from typing import NamedTuple

from games.engine import Board, Line, Move, Tile, View, rules_of
from games.engine.line_rules import LineRules


class Play(NamedTuple):
    move: Move
    tile: Tile
    board: Board
    rest: tuple[Tile, ...]
    #: 0 if they would overshoot.
    points: int
    goes_out: bool
    wins_match: bool

    @property
    def opened(self) -> frozenset[int]:
        """The numbers that this tile leaves open."""
        return frozenset(self.tile if self.move.place is None else (self.board.laid[-1].outer,))


def seat_of(view: View) -> int:
    assert view.seat is not None, "a spectator has no move"
    return view.seat


def try_play(view: View, move: Move) -> Play:
    assert move.tile is not None
    rules, seat = rules_of(view), seat_of(view)
    board = rules.lay(view.board, seat, move.tile, move.place)
    rest = tuple(sorted(tile for tile in view.hand if tile != move.tile))
    score, points = view.scores[seat], rules.points_for(board)
    if rules.overshoots(view.length, score, points):
        points = 0
    goes_out = not rest and not _waits_for_partner(view)
    wins_match = points > 0 and score + points >= rules.goals.get(view.length, inf)
    return Play(move, move.tile, board, rest, points, goes_out, wins_match)


def _waits_for_partner(view: View) -> bool:
    rules, seat = rules_of(view), seat_of(view)
    partners_hold = any(view.hand_counts[other] for other in rules.side_of(seat) if other != seat)
    return isinstance(rules, LineRules) and rules.whole_side_goes_out and partners_hold


def legal_plays(view: View) -> list[Play]:
    """Sorted, so that no choice depends on the order of the hand."""
    return [try_play(view, move) for move in sorted(view.legal) if move.tile]


def distinct_moves(view: View) -> list[Move]:
    """One legal move for each real choice."""
    if len(view.legal) == 1:
        return list(view.legal)
    return list(
        {effect_of(view, move): move for move in sorted(view.legal, key=_tiles_first)}.values()
    )


def _tiles_first(move: Move) -> tuple[bool, Move]:
    return move.tile is None, move


def effect_of(view: View, move: Move) -> Hashable:
    """Equal for moves that differ only in how the table looks."""
    if move.tile is None:
        return move
    play = try_play(view, move)
    line = play.board
    if play.goes_out:
        return play.points
    if not isinstance(line, Line):
        return move
    terms = line.count_terms if line.has_spinner or rules_of(view).counts_ends else {}
    ends = sorted((end, terms.get(place, 0)) for place, end in line.ends.items())
    return play.tile, play.points, *ends


def unseen_tiles(view: View) -> list[Tile]:
    """The tiles in the other hands and the pile."""
    seen = view.seen_tiles()
    return [tile for tile in rules_of(view).tiles(view.round) if tile not in seen]
