"""What the games that are played on a line, between two sides, share."""

from games.engine.boards import Board, Line
from games.engine.notation import Move, total_pips
from games.engine.rules import Rules
from games.engine.state import Ending, Hand, RoundResult, State


class LineRules(Rules):
    """With no `goals` a match is one round. With them it is a race for the opponents' pips."""

    def empty_board(self, round_number: int) -> Board:
        return Line()

    def plays(self, board: Board, seat: int, hand: Hand) -> tuple[Move, ...]:
        if not board.laid:
            return tuple(Move.play(tile) for tile in hand)
        ends = board.ends.items()
        return tuple(Move.play(tile, place) for tile in hand for place, end in ends if end in tile)

    def count_round(self, state: State, mover: int, ending: Ending) -> RoundResult:
        pips = tuple(total_pips(hand) for hand in state.hands)
        winner = self.block_winner(pips, mover) if ending is Ending.BLOCKED else mover
        awarded = (0,) * self.seats
        if winner is not None and ending is not Ending.TARGET:
            awarded = self.scores_with(awarded, winner, self.award(self.held_against(pips, winner)))
        counted = ending is Ending.BLOCKED or (self.shows_hands and ending is Ending.WENT_OUT)
        scores = tuple(map(sum, zip(state.scores, awarded, strict=True)))
        return RoundResult(ending, winner, pips if counted else (), awarded, scores)

    def block_winner(self, pips: tuple[int, ...], blocker: int) -> int | None:
        """The side with fewer pips wins, through the blocker or else the next seat."""
        ours = sum(pips[seat] for seat in self.side_of(blocker))
        theirs = sum(pips) - ours
        if ours == theirs:
            return None
        return blocker if ours < theirs else (blocker + 1) % self.seats

    def held_against(self, pips: tuple[int, ...], winner: int) -> int:
        return sum(pips[seat] for seat in self.opponents_of(winner))

    def award(self, pips: int) -> int:
        """What a round's winner scores for the pips in the losers' hands."""
        step = self.score_step
        return (pips + step // 2) // step * step if self.goals else 0

    def match_winners(self, state: State) -> tuple[int, ...] | None:
        if not self.goals:
            winner = state.results[-1].winner
            return () if winner is None else self.side_of(winner)
        best = max(state.scores)
        return self.side_of(state.scores.index(best)) if best >= self.goals[state.length] else None


class TwoHanded(LineRules):
    """Two seats, with seven tiles each from the double-six set."""

    seats = 2
    highest_half = 6
    hand_size = 7
