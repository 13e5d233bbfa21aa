"""Mexican Train: four seats and five trains."""

from dataclasses import replace

from games.engine.boards import Board, Trains
from games.engine.errors import Fault
from games.engine.moves import SEAT_TRAINS, Move
from games.engine.rules import Leaving, Rules
from games.engine.state import Ending, Hand, RoundResult, State
from games.engine.tiles import Tile, total_pips


class MexicanTrain(Rules):
    key = "mexican-train"
    seats = 4
    highest_half = 12
    hand_size = 15
    rated = False
    low_score_wins = True
    counts_rounds = True
    goals = {"quick": 3, "standard": 13}

    def leaving(self, rated: bool) -> Leaving:
        return Leaving.STAND_IN

    def engine(self, round_number: int) -> Tile:
        half = self.highest_half + 1 - round_number
        return Tile(half, half)

    def tiles(self, round_number: int) -> tuple[Tile, ...]:
        engine = self.engine(round_number)
        return tuple(tile for tile in super().tiles(round_number) if tile != engine)

    def empty_board(self, round_number: int) -> Board:
        return Trains(self.engine(round_number))

    def plays(self, board: Board, seat: int, hand: Hand) -> tuple[Move, ...]:
        ends = [(place, board.ends[place]) for place in _trains(board).places_for(seat)]
        return tuple(Move.play(tile, place) for tile in hand for place, end in ends if end in tile)

    def may_draw(self, state: State) -> bool:
        return bool(state.pile) and not state.has_drawn

    def lay(self, board: Board, seat: int, tile: Tile, place: str | None) -> Board:
        trains = _trains(board).lay(tile, place)
        if place == SEAT_TRAINS[seat]:
            return replace(trains, markers=trains.markers - {seat})
        return trains

    def board_after_pass(self, board: Board, seat: int) -> Board:
        trains = _trains(board)
        return replace(trains, markers=trains.markers | {seat})

    def keeps_turn(self, board: Board) -> bool:
        return _trains(board).open_double is not None

    def fault(self, state: State, seat: int, move: Move) -> Fault:
        open_double = _trains(state.board).open_double
        if open_double and move.tile in state.hands[seat] and move.place != open_double:
            return Fault.MUST_COVER
        return super().fault(state, seat, move)

    def count_round(self, state: State, mover: int, ending: Ending) -> RoundResult:
        pips = tuple(total_pips(hand) for hand in state.hands)
        scores = tuple(score + added for score, added in zip(state.scores, pips, strict=True))
        return RoundResult(ending, mover if ending is Ending.WENT_OUT else None, pips, pips, scores)

    def match_winners(self, state: State) -> tuple[int, ...] | None:
        if state.round < self.goals[state.length]:
            return None
        return tuple(seat for seat, score in enumerate(state.scores) if score == min(state.scores))


def _trains(board: Board) -> Trains:
    assert isinstance(board, Trains)
    return board
