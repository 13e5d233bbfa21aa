"""Duel, Draw Dominoes and All Fives."""

from collections.abc import Mapping

from games.engine.boards import Board, Line
from games.engine.line_rules import TwoHanded
from games.engine.notation import total_pips
from games.engine.options import Option, Value
from games.engine.state import Ending, Hand, State

TARGETS = {"quick": 100, "standard": 150}


class Duel(TwoHanded):
    """One round, and the other hand is never shown."""

    key = "duel"
    rated = True
    shows_hands = False
    practice_clock = True

    def opener(self, state: State, hands: tuple[Hand, ...]) -> int:
        return hands.index(max(hands, key=self.claim_to_open))

    @staticmethod
    def claim_to_open(hand: Hand) -> tuple[int, int, tuple[int, int]]:
        """The highest double, then the pip total, then the heaviest tile."""
        return (
            max((tile.high for tile in hand if tile.is_double), default=-1),
            total_pips(hand),
            max((tile.pips, tile.high) for tile in hand),
        )


class Draw(TwoHanded):
    """Each round's winner scores the other hand."""

    key = "draw"
    rated = True
    goal_option = "target"
    offered = (Option("target", range(1, 1001)),)

    def defaults(self, length: str) -> Mapping[str, Value]:
        return {"target": TARGETS[length]}


class AllFives(Draw):
    """With a spinner, and points whenever the ends add up to fives."""

    key = "all-fives"
    score_step = 5

    def empty_board(self, round_number: int) -> Board:
        return Line(has_spinner=True)

    def points_for(self, board: Board) -> int:
        assert isinstance(board, Line)
        return 0 if board.count % self.score_step else board.count

    def ending(self, state: State, mover: int) -> Ending | None:
        if state.scores[mover] >= self.goals[state.length]:
            return Ending.TARGET
        return super().ending(state, mover)
