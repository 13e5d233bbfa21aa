"""Mexican Train: a train for each seat, and one for all."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from games.engine.boards import Board, Trains
from games.engine.errors import Fault, OptionError
from games.engine.notation import (
    DOUBLE_BLANK,
    SEAT_TRAINS,
    STOP,
    STOPS,
    TIMED_STOP,
    TIMEOUT,
    Move,
    Tile,
    total_pips,
)
from games.engine.options import Option, Value
from games.engine.rules import Leaving, Rules
from games.engine.state import Ending, Event, Hand, RoundResult, State

HIGHEST_HALVES = {"double-twelve": 12, "double-nine": 9}
#: By the set's highest half, and then by the number of seats.
HAND_SIZES = {
    12: {2: 15, 3: 15, 4: 15, 5: 12, 6: 12, 7: 10, 8: 10},
    9: {2: 10, 3: 10, 4: 10, 5: 8, 6: 8, 7: 6, 8: 6},
}
QUICK_ROUNDS = 3


@dataclass(frozen=True)
class MexicanTrain(Rules):
    key = "mexican-train"
    rated = False
    low_score_wins = True
    goal_option = "rounds"
    counts_rounds = True
    offered = (
        Option("seats", range(2, len(SEAT_TRAINS) + 1)),
        Option("set", tuple(HIGHEST_HALVES)),
        Option("rounds", range(1, 14)),
        Option("opening", ("tile", "train")),
        Option("double_blank", (0, 50)),
    )

    def __post_init__(self) -> None:
        doubles = self.highest_half + 1
        if int(self.in_force["rounds"]) > doubles:
            message = f"rounds must be from 1 to {doubles} with the {self.in_force['set']} set"
            raise OptionError("rounds", message)

    def defaults(self, length: str) -> Mapping[str, Value]:
        return {
            "seats": 4,
            "set": "double-twelve",
            "rounds": QUICK_ROUNDS if length == "quick" else self.highest_half + 1,
            "opening": "tile",
            "double_blank": 0,
        }

    @property
    def seats(self) -> int:
        return int(self.in_force["seats"])

    @property
    def highest_half(self) -> int:
        return HIGHEST_HALVES[str(self.options.get("set", "double-twelve"))]

    @property
    def hand_size(self) -> int:
        return HAND_SIZES[self.highest_half][self.seats]

    @property
    def has_runs(self) -> bool:
        return self.in_force["opening"] == "train"

    def cost_of(self, tile: Tile) -> int:
        """What a tile counts when it is left in a hand."""
        return int(self.in_force["double_blank"]) if tile == DOUBLE_BLANK else tile.pips

    def leaving(self, rated: bool) -> Leaving:
        return Leaving.STAND_IN

    def engine(self, round_number: int) -> Tile:
        half = self.highest_half + 1 - round_number
        return Tile(half, half)

    def tiles(self, round_number: int) -> tuple[Tile, ...]:
        engine = self.engine(round_number)
        return tuple(tile for tile in super().tiles(round_number) if tile != engine)

    def empty_board(self, round_number: int) -> Board:
        return Trains(self.engine(round_number), seats=self.seats, highest_half=self.highest_half)

    def plays(self, board: Board, seat: int, hand: Hand) -> tuple[Move, ...]:
        ends = [(place, board.ends[place]) for place in _trains(board).places_for(seat)]
        return tuple(Move.play(tile, place) for tile in hand for place, end in ends if end in tile)

    def legal_moves(self, state: State) -> tuple[Move, ...]:
        moves = super().legal_moves(state)
        return (*moves, STOP) if _may_stop(state) else moves

    def timeout_move(self, state: State) -> Move:
        return TIMED_STOP if _may_stop(state) else TIMEOUT

    def make(self, state: State, seat: int, move: Move) -> State:
        if move in STOPS:
            return self._end_run(replace(state, events=(*state.events, Event(seat, move))), seat)
        state = super().make(state, seat, move)
        if _may_stop(state) and not self.plays(state.board, seat, state.hands[seat]):
            return self._end_run(state, seat)
        return state

    def may_draw(self, state: State) -> bool:
        return bool(state.pile) and not state.has_drawn

    def lay(self, board: Board, seat: int, tile: Tile, place: str | None) -> Board:
        trains = _trains(board).lay(tile, place)
        if place != SEAT_TRAINS[seat]:
            return trains
        if self.has_runs and seat not in trains.have_run:
            trains = replace(trains, runner=seat, have_run=trains.have_run | {seat})
        return replace(trains, markers=trains.markers - {seat})

    def after_pass(self, state: State) -> State:
        trains, seat = _trains(state.board), state.events[-1].seat
        return replace(state, board=replace(trains, markers=trains.markers | {seat}, runner=None))

    def keeps_turn(self, board: Board) -> bool:
        trains = _trains(board)
        return trains.open_double is not None or trains.runner is not None

    def fault(self, state: State, seat: int, move: Move) -> Fault:
        open_double, is_held = _trains(state.board).open_double, move.tile in state.hands[seat]
        if open_double and is_held and move.place != open_double:
            return Fault.MUST_COVER
        if _may_stop(state) and (is_held or not move.tile) and move.place != SEAT_TRAINS[seat]:
            return Fault.IN_A_RUN
        return super().fault(state, seat, move)

    def count_round(self, state: State, mover: int, ending: Ending) -> RoundResult:
        pips = tuple(total_pips(hand) for hand in state.hands)
        costs = tuple(sum(map(self.cost_of, hand)) for hand in state.hands)
        scores = tuple(score + cost for score, cost in zip(state.scores, costs, strict=True))
        winner = mover if ending is Ending.WENT_OUT else None
        return RoundResult(ending, winner, pips, costs, scores)

    def match_winners(self, state: State) -> tuple[int, ...] | None:
        if state.round < self.goals[state.length]:
            return None
        return tuple(seat for seat, score in enumerate(state.scores) if score == min(state.scores))

    def _end_run(self, state: State, seat: int) -> State:
        board = replace(_trains(state.board), runner=None)
        return replace(state, board=board, turn=(seat + 1) % self.seats)


def _may_stop(state: State) -> bool:
    trains = _trains(state.board)
    return state.turn is not None and trains.runner is not None and trains.open_double is None


def _trains(board: Board) -> Trains:
    assert isinstance(board, Trains)
    return board
