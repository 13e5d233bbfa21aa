"""A seat's view laid out for the kernels: the position, and the deals that it may conceal."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from games.bots.plays import seat_of, unseen_tiles
from games.bots.search import sampler
from games.bots.search.encoding import TILE_CODES, TILES, move_code
from games.bots.search.jit import Grid, Row, grid, row, row_of
from games.bots.strategy import Strategy
from games.engine import DRAW, PASS, Move, Tile, View, rules_of


class SearchError(RuntimeError):
    """The view can't be searched. The message never names a tile."""


class Search(ABC):
    def __init__(self, view: View, strategy: Strategy, seed: int) -> None:
        assert view.turn is not None, "no round is in play"
        assert strategy.tuning, "the game has no search"
        self.view, self.seat, self.turn = view, seat_of(view), view.turn
        self.rules, self.strategy, self.tuning = rules_of(view), strategy, strategy.tuning
        self.dice = row_of([seed])
        self.history = _history(view, self._stuck_moves())
        self.unseen = row_of([TILE_CODES[tile] for tile in unseen_tiles(view)])
        self.position = self._read_position()
        self.slots = slots = _slots(view)
        self.fits, never_dealt = grid(slots.shape[1], len(TILES)), row(len(TILES))
        never_dealt[[TILE_CODES[tile] for tile in self._never_dealt()]] = True
        sampler.place_played(self.history, never_dealt, slots, self.fits)
        if not sampler.place_unseen(self.unseen, never_dealt, slots, self.fits):
            raise SearchError("no deal agrees with the history")
        self.holds = slots[sampler.HOLDS]
        others = (seat for seat in range(self.rules.seats) if seat != self.seat)
        #: Who has each tile of a deal, past those of the pile.
        self.owners = row_of([seat for seat in others for _ in range(view.hand_counts[seat])])

    @abstractmethod
    def _read_position(self) -> Row: ...

    def _stuck_moves(self) -> Collection[Move]:
        """The moves which show that no tile fitted."""
        return DRAW, PASS

    def _never_dealt(self) -> Collection[Tile]:
        """The tiles that are known to have begun the round in the pile."""
        return ()

    @abstractmethod
    def deal(self, count: int) -> tuple[Grid, Row]:
        """Deals of the unseen tiles, and whether the opponents of each play greedily."""

    @abstractmethod
    def play_out(self, moves: Sequence[int], deals: Grid, greedy: Row) -> Grid:
        """The chance of the match that each move ends the round with, on each deal."""

    def solve(self, moves: Sequence[int]) -> list[int] | None:
        """Each move's chance after best play, if nothing is hidden and the budget allows."""
        return None

    def head_starts(self, moves: Sequence[Move]) -> Row:
        """What is added to each move's total over all deals: it counts less the more there are."""
        return row_of([0] * len(moves))


def _history(view: View, stuck_moves: Collection[Move]) -> Grid:
    history = grid(len(view.events), sampler.HISTORY_COLUMNS)
    for index, (seat, move, drew, *_) in enumerate(view.events):
        tile = TILE_CODES[move.tile] if move.tile else sampler.EMPTY
        history[index, : sampler.WANTED] = seat, move_code(move), tile, drew, move in stuck_moves
    return history


def _slots(view: View) -> Grid:
    rules = rules_of(view)
    slots = [(sampler.NOBODY, -1)] * view.pile_count
    for seat in range(rules.seats):
        if seat != view.seat:
            slots += [(seat, -1)] * rules.hand_size
            slots += [(seat, i) for i, e in enumerate(view.events) if e.drew and e.seat == seat]
    table = grid(sampler.SLOT_ROWS, len(slots))
    table[sampler.OWNER], table[sampler.SINCE] = zip(*slots, strict=True)
    table[sampler.HOLDS] = sampler.EMPTY
    return table
