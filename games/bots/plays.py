"""The plays open to a seat, and what each would leave behind."""

from collections.abc import Hashable
from typing import NamedTuple

from games.engine import STOP, Board, Line, Move, Tile, View, rules_of


class Play(NamedTuple):
    move: Move
    tile: Tile
    board: Board
    rest: tuple[Tile, ...]
    points: int

    @property
    def opened(self) -> frozenset[int]:
        """The numbers that this tile leaves open."""
        return frozenset(self.tile if self.move.place is None else (self.board.laid[-1].outer,))

    @property
    def effect(self) -> Hashable:
        """Equal for plays that differ only in how the table looks."""
        line = self.board
        if not self.rest:
            return self.points
        if not isinstance(line, Line):
            return self.move
        if not line.has_spinner:
            return self.tile, *sorted(line.ends.values())
        terms = line.count_terms
        return self.tile, *sorted((end, terms.get(place, 0)) for place, end in line.ends.items())


def seat_of(view: View) -> int:
    assert view.seat is not None, "a spectator has no move"
    return view.seat


def try_play(view: View, move: Move) -> Play:
    assert move.tile is not None
    rules = rules_of(view)
    board = rules.lay(view.board, seat_of(view), move.tile, move.place)
    rest = tuple(sorted(tile for tile in view.hand if tile != move.tile))
    return Play(move, move.tile, board, rest, rules.points_for(board))


def legal_plays(view: View) -> list[Play]:
    """Sorted, so that no choice depends on the order of the hand."""
    return [try_play(view, move) for move in sorted(view.legal) if move.tile]


def distinct_moves(view: View) -> list[Move]:
    """One legal move for each real choice."""
    if len(view.legal) == 1:
        return list(view.legal)
    plays = list({play.effect: play.move for play in legal_plays(view)}.values())
    return [*plays, STOP] if STOP in view.legal else plays


def effect_of(view: View, move: Move) -> Hashable:
    """Equal for moves that are one choice."""
    return try_play(view, move).effect if move.tile else move


def unseen_tiles(view: View) -> list[Tile]:
    """The tiles in the other hands and the pile."""
    seen = view.seen_tiles()
    return [tile for tile in rules_of(view).tiles(view.round) if tile not in seen]
