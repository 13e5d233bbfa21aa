"""Draw Dominoes, and All Fives, which adds to it."""

from games.engine.boards import Board, Line
from games.engine.line_rules import TwoToFour


class Draw(TwoToFour):
    """Each round's winner scores the opponents' hands."""

    key = "draw"
    rated = True
    targets = {"quick": 100, "standard": 150}

    @property
    def timeout_lays_tile(self) -> bool:
        """Between two, the clock chooses no tile for a player."""
        return self.seats > 2


class AllFives(Draw):
    """With a spinner, and points whenever the ends add up to fives."""

    key = "all-fives"
    counts_ends = True
    score_step = 5

    def empty_board(self, round_number: int) -> Board:
        return Line(has_spinner=True)

    def points_for_count(self, count: int) -> int:
        return 0 if count % self.score_step else count
