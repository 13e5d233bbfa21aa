"""Draw Dominoes, and All Fives, which adds to it."""

from games.engine.boards import Board, Line
from games.engine.line_rules import TwoToFour
from games.engine.notation import TIMEOUT, Move
from games.engine.state import State


class Draw(TwoToFour):
    """Each round's winner scores the opponents' hands."""

    key = "draw"
    rated = True
    targets = {"quick": 100, "standard": 150}

    def timeout_move(self, state: State) -> Move:
        """Between two, the clock chooses no tile for a player."""
        if self.seats == 2 and not self.is_lead_forced(state):
            return TIMEOUT
        return super().timeout_move(state)


class AllFives(Draw):
    """With a spinner, and points whenever the ends add up to fives."""

    key = "all-fives"
    counts_ends = True
    score_step = 5

    def empty_board(self, round_number: int) -> Board:
        return Line(has_spinner=True)

    def points_for_count(self, count: int) -> int:
        return 0 if count % self.score_step else count
