"""Solves a Duel whose pile is empty. Sets of tiles are bit masks, for speed."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from games.engine import GAMES, Move, State, Tile

DUEL = GAMES["duel"]
TILES = DUEL.tiles(1)
_BITS = {tile: 1 << code for code, tile in enumerate(TILES)}
_SUITS = [sum(bit for tile, bit in _BITS.items() if number in tile) for number in range(7)]


class Outcome(IntEnum):
    LOSS = -1
    TIE = 0
    WIN = 1


class Position(NamedTuple):
    """All that matters of a Duel, from the side of the seat on turn."""

    ours: int
    theirs: int
    low_end: int
    high_end: int

    @staticmethod
    def of(state: State, seat: int) -> "Position":
        """As if `seat` were on turn."""
        ours, theirs = (sum(_BITS[tile] for tile in state.hands[each]) for each in (seat, 1 - seat))
        return Position(ours, theirs, *sorted(state.board.ends.values()))

    @property
    def result(self) -> Outcome | None:
        """None while the round goes on."""
        if not self.theirs:
            return Outcome.LOSS
        if (self.ours | self.theirs) & (_SUITS[self.low_end] | _SUITS[self.high_end]):
            return None
        lead = _pips(self.theirs) - _pips(self.ours)
        return Outcome((lead > 0) - (lead < 0))

    def pips_shed(self, after: "Position") -> int:
        return _pips(self.ours ^ after.theirs)

    def following(self) -> list["Position"]:
        """The other seat's position after each distinct move, or else after a pass."""
        ours, theirs, low, high = self
        reached = {
            Position(theirs, ours ^ _BITS[tile], *sorted((tile.other_half(end), other))): None
            for end, other in ((low, high), (high, low))
            for tile in _tiles(ours & _SUITS[end])
        }
        return list(reached) or [Position(theirs, ours, low, high)]


class Solver:
    """It remembers every position that it has solved, so use one for each Duel."""

    def __init__(self) -> None:
        self._outcomes: dict[Position, Outcome] = {}
        self._proofs: dict[Position, int] = {}

    def outcome(self, position: Position) -> Outcome:
        """For the seat on turn, after best play by both."""
        if position not in self._outcomes:
            self._outcomes[position] = self._solve(position)
        return self._outcomes[position]

    def proof_size(self, position: Position) -> int:
        """The fewest moves to look at, to be sure of a position that is won or lost.

        The winner needs one good move in each position, and the loser has all of theirs tried.
        """
        if position.result is not None:
            return 0
        if position not in self._proofs:
            if self.outcome(position) is Outcome.WIN:
                size = 1 + min(map(self.proof_size, self.wins_from(position)))
            else:
                size = sum(1 + self.proof_size(after) for after in position.following())
            self._proofs[position] = size
        return self._proofs[position]

    def wins_from(self, position: Position) -> list[Position]:
        return [after for after in position.following() if self.outcome(after) is Outcome.LOSS]

    def _solve(self, position: Position) -> Outcome:
        if (result := position.result) is not None:
            return result
        worst_for_them = Outcome.WIN
        for after in position.following():
            worst_for_them = min(worst_for_them, self.outcome(after))
            if worst_for_them is Outcome.LOSS:
                break
        return Outcome(-worst_for_them)


def _tiles(mask: int) -> Iterator[Tile]:
    while mask:
        code = mask.bit_length() - 1
        yield TILES[code]
        mask ^= 1 << code


def _pips(mask: int) -> int:
    return sum(tile.pips for tile in _tiles(mask))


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
