"""All Fives: Draw, with a spinner, and points whenever the ends add up to fives."""

from games.engine.boards import Board, Line
from games.engine.state import Ending, State
from games.engine.variants.draw import Draw


class AllFives(Draw):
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
