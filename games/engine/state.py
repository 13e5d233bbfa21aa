"""A match's position, with every secret in it. Only `views.view_for` may pass any of it on."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.engine.boards import Board
from games.engine.notation import Move, Tile
from games.engine.options import NO_OPTIONS, Options

Hand = tuple[Tile, ...]


class Ending(StrEnum):
    WENT_OUT = "went-out"
    BLOCKED = "blocked"
    TARGET = "target"


class Deal(NamedTuple):
    hands: tuple[Hand, ...]
    pile: tuple[Tile, ...]


class Event(NamedTuple):
    """A move and what came of it. A plain `TIMEOUT` that did not draw passed."""

    seat: int
    move: Move
    drew: bool = False
    drawn_tile: Tile | None = None
    points: int = 0
    #: Points that were not counted, because they would have passed an exact goal.
    overshot: int = 0


class RoundResult(NamedTuple):
    """How a round ended.

    `winner` is None after a tied block, and after any block in a game where none is won.
    `awarded` is what the ending added to each score. `pips` is empty where the hands stay secret
    or the match ended in mid-round.
    """

    ending: Ending
    winner: int | None
    pips: tuple[int, ...]
    awarded: tuple[int, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class State:
    """`round` is 0 before the first deal. `turn` is None whenever no round is in play."""

    game: str
    length: str
    board: Board
    hands: tuple[Hand, ...]
    scores: tuple[int, ...]
    round: int = 0
    pile: tuple[Tile, ...] = ()
    turn: int | None = None
    has_drawn: bool = False
    events: tuple[Event, ...] = ()
    results: tuple[RoundResult, ...] = ()
    winners: tuple[int, ...] | None = None
    options: Options = NO_OPTIONS

    @property
    def round_result(self) -> RoundResult | None:
        """The result of the round on the table, if it was played to its end."""
        return self.results[-1] if self.results and len(self.results) == self.round else None
