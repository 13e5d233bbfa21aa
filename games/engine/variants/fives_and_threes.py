"""Fives and Threes, the game of British pub leagues."""

from collections.abc import Mapping, Sequence

from games.engine.boards import Board
from games.engine.line_rules import TwoToFour
from games.engine.options import Value
from games.engine.rules import Item
from games.engine.state import Ending, RoundResult, State


class FivesAndThrees(TwoToFour):
    key = "fives-and-threes"
    rated = False
    has_drawing = False
    counts_ends = True
    counts_pips = False
    exact_goal = True
    targets = {"quick": 61, "standard": 121}

    def defaults(self, length: str) -> Mapping[str, Value]:
        defaults = super().defaults(length)
        return {**defaults, "hand": 6} if self.options.get("pairs") else defaults

    def points_for_count(self, count: int) -> int:
        return sum(count // unit for unit in (3, 5) if count % unit == 0)

    def is_out(self, state: State, seat: int) -> bool:
        return not any(state.hands[each] for each in self.side_of(seat))

    def block_winner(self, pips: tuple[int, ...], blocker: int) -> int | None:
        return None

    def reckon(self, board: Board, results: Sequence[RoundResult]) -> tuple[Item, ...]:
        return (Item("going-out", 1),) if results[-1].ending is Ending.WENT_OUT else ()
