"""What the solver finds, in the engine's terms."""

from games.engine import GAMES, Move, State
from games.puzzles.solver import Outcome, Position, Solver

DUEL = GAMES["duel"]


def outcome_of(solver: Solver, state: State, move: Move) -> Outcome:
    """For the seat that makes the move."""
    return Outcome(-solver.outcome(position_after(state, move)))


def best_move(solver: Solver, state: State) -> Move:
    """The win that is simplest to prove, or else a tie, or else the loss that is hardest."""

    def worth(move: Move) -> tuple[int, int]:
        outcome = outcome_of(solver, state, move)
        size = 0 if outcome is Outcome.TIE else solver.proof_size(position_after(state, move))
        return outcome, -outcome * size

    return max(sorted(DUEL.legal_moves(state)), key=worth)


def best_line(solver: Solver, state: State) -> list[State]:
    """This position, and each one to the end of the Duel."""
    line = [state]
    while line[-1].turn is not None:
        line.append(DUEL.apply(line[-1], best_move(solver, line[-1])))
    return line


def position_after(state: State, move: Move) -> Position:
    assert state.turn is not None
    return Position.of(DUEL.apply(state, move), 1 - state.turn)
