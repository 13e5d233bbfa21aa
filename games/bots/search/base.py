"""A seat's view laid out for the kernels: the position, and the deals that it may conceal."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from games.bots.evidence import was_stuck
from games.bots.plays import seat_of, unseen_tiles
from games.bots.registry import tuning_of
from games.bots.search import sampler
from games.bots.search.basics import TILE_CODES, TILES, move_code
from games.bots.search.jit import Grid, Row, grid, row_of
from games.engine import Event, Move, Rules, Tile, View, rules_of


class SearchError(RuntimeError):
    """The view can't be searched. The message never names a tile."""


class Search(ABC):
    def __init__(self, view: View, seed: int) -> None:
        assert view.turn is not None, "no round is in play"
        self.view, self.seat, self.turn = view, seat_of(view), view.turn
        self.rules, self.tuning = rules_of(view), tuning_of(view)
        self.dice = row_of([seed])
        self.history = _history(view)
        self.unseen = row_of([TILE_CODES[tile] for tile in unseen_tiles(view)])
        self.position = self._read_position()
        slots = _slots(view)
        self.fits = grid(slots.shape[1], len(TILES))
        sampler.place_played(self.history, slots, self.fits)
        never_dealt = row_of([TILE_CODES[tile] for tile in self._never_dealt()])
        if not sampler.place_unseen(self.unseen, never_dealt, slots, self.fits):
            raise SearchError("no deal agrees with the history")
        self.holds = slots[sampler.HOLDS]

    @abstractmethod
    def _read_position(self) -> Row: ...

    def _never_dealt(self) -> Collection[Tile]:
        """The unseen tiles that are known to be in the pile."""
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


def _history(view: View) -> Grid:
    rules, history = rules_of(view), grid(len(view.events), sampler.HISTORY_COLUMNS)
    if view.events:
        history[:, : sampler.WANTED] = [_public_part(rules, event) for event in view.events]
    return history


def _public_part(rules: Rules, event: Event) -> tuple[int, ...]:
    move = event.move
    tile = TILE_CODES[move.tile] if move.tile else sampler.EMPTY
    return event.seat, move_code(move), tile, event.drew, was_stuck(rules, move)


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
