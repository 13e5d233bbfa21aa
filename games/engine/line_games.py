"""Duel, Draw and All Fives: two seats and a line."""

from games.engine.boards import Board, Line
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.state import Ending, Hand, RoundResult, State
from games.engine.tiles import total_pips


class LineRules(Rules):
    seats = 2
    highest_half = 6
    hand_size = 7
    rated = True

    def empty_board(self, round_number: int) -> Board:
        return Line()

    def plays(self, board: Board, seat: int, hand: Hand) -> tuple[Move, ...]:
        if not board.laid:
            return tuple(Move.play(tile) for tile in hand)
        ends = board.ends.items()
        return tuple(Move.play(tile, place) for tile in hand for place, end in ends if end in tile)

    def award(self, pips: int) -> int:
        """What a round's winner scores for the pips in the other hand."""
        return pips

    def count_round(self, state: State, mover: int, ending: Ending) -> RoundResult:
        pips = tuple(total_pips(hand) for hand in state.hands)
        winner: int | None = mover
        if ending is Ending.BLOCKED:
            winner = None if pips[0] == pips[1] else pips.index(min(pips))
        awarded = [0, 0]
        if winner is not None and ending is not Ending.TARGET:
            awarded[winner] = self.award(pips[1 - winner])
        counted = ending is Ending.BLOCKED or (self.shows_hands and ending is Ending.WENT_OUT)
        scores = (state.scores[0] + awarded[0], state.scores[1] + awarded[1])
        return RoundResult(ending, winner, pips if counted else (), tuple(awarded), scores)


class Duel(LineRules):
    key = "duel"
    shows_hands = False
    practice_clock = True

    def opener(self, round_number: int, hands: tuple[Hand, ...]) -> int:
        return hands.index(max(hands, key=self.claim_to_open))

    @staticmethod
    def claim_to_open(hand: Hand) -> tuple[int, int, tuple[int, int]]:
        """The highest double, then the pip total, then the heaviest tile."""
        return (
            max((tile.high for tile in hand if tile.is_double), default=-1),
            total_pips(hand),
            max((tile.pips, tile.high) for tile in hand),
        )

    def award(self, pips: int) -> int:
        return 0

    def match_winners(self, state: State) -> tuple[int, ...] | None:
        winner = state.results[-1].winner
        return () if winner is None else (winner,)


class Draw(LineRules):
    key = "draw"
    goals = {"quick": 100, "standard": 150}

    def match_winners(self, state: State) -> tuple[int, ...] | None:
        best = max(state.scores)
        return (state.scores.index(best),) if best >= self.goals[state.length] else None


class AllFives(Draw):
    key = "all-fives"

    def empty_board(self, round_number: int) -> Board:
        return Line(has_spinner=True)

    def points_for(self, board: Board) -> int:
        assert isinstance(board, Line)
        return 0 if board.count % 5 else board.count

    def award(self, pips: int) -> int:
        return (pips + 2) // 5 * 5

    def ending(self, state: State, mover: int) -> Ending | None:
        if state.scores[mover] >= self.goals[state.length]:
            return Ending.TARGET
        return super().ending(state, mover)
