"""What all games share. A game is a subclass that overrides a few hooks."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from games.engine.boards import Board, Line
from games.engine.errors import DealError, Fault, IllegalMoveError, OptionError
from games.engine.notation import CEDE, DRAW, PASS, STOP, TIMEOUT, Move, Tile, full_set
from games.engine.options import NO_OPTIONS, Option, Options, Value
from games.engine.state import Deal, Ending, Event, Hand, RoundResult, State

#: The seats that play together.
Side = tuple[int, ...]
LENGTHS = ("quick", "standard")


class Item(NamedTuple):
    """One line of the count of a round's points. `docs/reference/protocol.md` has the codes."""

    code: str
    points: int


class Leaving(StrEnum):
    """What resigning, or staying away, does."""

    FORFEIT = "forfeit"
    STAND_IN = "stand-in"


@dataclass(frozen=True)
class Rules(ABC):
    """A game as a value: two are equal if they are the same game with the same options."""

    options: Options = NO_OPTIONS

    key: ClassVar[str]
    rated: ClassVar[bool]
    #: What players may change.
    offered: ClassVar[tuple[Option, ...]] = ()
    #: Without drawing, the tiles that are not dealt sleep in the pile.
    has_drawing: ClassVar[bool] = True
    low_score_wins: ClassVar[bool] = False
    #: The option, if any, that gives the `goals`.
    goal_option: ClassVar[str] = ""
    #: Whether `goals` are rounds to play, and not points to reach.
    counts_rounds: ClassVar[bool] = False
    #: Whether a score that would pass the goal is not counted.
    exact_goal: ClassVar[bool] = False
    #: Whether the ends of the line are added up after each tile, for `points_for_count`.
    counts_ends: ClassVar[bool] = False
    #: The numbers that score a point each for every time that they go evenly into a count.
    count_units: ClassVar[tuple[int, ...]] = ()
    #: Whether the pips that are left in a hand ever matter. If not, nobody wins a blocked round,
    #: and going out scores 1.
    counts_pips: ClassVar[bool] = True
    #: The points for a hand's pips are rounded to a multiple of this.
    score_step: ClassVar[int] = 1
    #: Whether the hands are shown once a round has been counted from them.
    shows_hands: ClassVar[bool] = True
    #: Whether a lone player against computers is on the clock unless they turn it off.
    practice_clock: ClassVar[bool] = False

    # These are properties so that they can depend on the options. A constant overrides them too.

    @property
    @abstractmethod
    def seats(self) -> int: ...

    @property
    @abstractmethod
    def highest_half(self) -> int: ...

    @property
    @abstractmethod
    def hand_size(self) -> int: ...

    @cached_property
    def goals(self) -> Mapping[str, int]:
        """Each length's points to reach, or rounds to play. Empty for a single round."""
        lengths = LENGTHS if self.goal_option else ()
        return {length: int(self.all_options(length)[self.goal_option]) for length in lengths}

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple((seat,) for seat in range(self.seats))

    @property
    def can_be_rated(self) -> bool:
        """House rules are never rated."""
        return self.rated and not self.options

    @property
    def board_kind(self) -> str:
        """The name under which the browser keeps this board's module and stylesheet."""
        return self.empty_board(1).kind

    @property
    def has_pairs(self) -> bool:
        return len(self.sides) < self.seats

    def side_of(self, seat: int) -> Side:
        return next(side for side in self.sides if seat in side)

    def opponents_of(self, seat: int) -> tuple[int, ...]:
        own = self.side_of(seat)
        return tuple(other for other in range(self.seats) if other not in own)

    def leaving(self, rated: bool) -> Leaving:
        """Only where there are two sides does one's loss name a winner."""
        return Leaving.FORFEIT if len(self.sides) == 2 else Leaving.STAND_IN

    def with_options(self, chosen: Mapping[str, object]) -> Self:
        """This game with those options in place of its own, or `OptionError`."""
        offered = {option.name: option for option in self.offered}
        for name in chosen.keys() - offered.keys():
            raise OptionError(name, f"{self.key} has no option {name!r}")
        return type(self)(Options({name: offered[name].check(chosen[name]) for name in chosen}))

    def defaults(self, length: str) -> Mapping[str, Value]:
        """What each option is unless it is chosen."""
        return {}

    def all_options(self, length: str) -> dict[str, Value]:
        return {**self.defaults(length), **self.options}

    @cached_property
    def in_force(self) -> Mapping[str, Value]:
        """Every option but the one behind `goals` is the same at either length."""
        return self.all_options("standard")

    def start(self, length: str = "") -> State:
        """The position before the first deal. A game with one length ignores `length`."""
        if self.goals and length not in self.goals:
            raise ValueError(f"the length must be one of {', '.join(self.goals)}")
        return State(
            game=self.key,
            length=length if self.goals else "",
            board=self.empty_board(1),
            hands=((),) * self.seats,
            scores=(0,) * self.seats,
            options=self.options,
        )

    def tiles(self, round_number: int) -> tuple[Tile, ...]:
        """The tiles that are shuffled for a round."""
        return full_set(self.highest_half)

    def split(self, shuffled: Sequence[Tile]) -> Deal:
        """Each seat's hand in turn from the front, then the pile."""
        size = self.hand_size
        hands = (tuple(shuffled[seat * size : (seat + 1) * size]) for seat in range(self.seats))
        return Deal(tuple(hands), tuple(shuffled[self.seats * size :]))

    def deal(self, state: State, deal: Deal) -> State:
        """Begin the next round."""
        self._check_options(state)
        if state.winners is not None:
            raise DealError("the match is already over")
        if state.turn is not None:
            raise DealError("the round before it is not finished")
        number = state.round + 1
        self._check_tiles(deal, number)
        return replace(
            state,
            round=number,
            board=self.empty_board(number),
            hands=deal.hands,
            pile=deal.pile,
            turn=self.opener(state, deal.hands),
            has_drawn=False,
            events=(),
        )

    def legal_moves(self, state: State) -> tuple[Move, ...]:
        """Every move open to the seat on turn. This is the only definition of legality."""
        if state.turn is None:
            return ()
        plays = self.plays(state.board, state.turn, state.hands[state.turn])
        return plays or (DRAW if self.may_draw(state) else PASS,)

    def apply(self, state: State, move: Move) -> State:
        """The position after a move, whose last event describes it."""
        self._check_options(state)
        seat = state.turn
        if seat is None:
            raise IllegalMoveError(Fault.NO_ROUND)
        if move == TIMEOUT:
            move = self.timeout_move(state)
        elif move not in self.legal_moves(state):
            raise IllegalMoveError(self.fault(state, seat, move))
        state = self.make(state, seat, move)
        ending = self.ending(state, seat)
        return self._end_round(state, seat, ending) if ending else state

    def forfeit(self, state: State, seat: int) -> State:
        """End an unfinished match between two sides as a loss for the side of `seat`."""
        return replace(state, turn=None, winners=self.opponents_of(seat))

    @abstractmethod
    def empty_board(self, round_number: int) -> Board: ...

    @abstractmethod
    def plays(self, board: Board, seat: int, hand: Hand) -> tuple[Move, ...]:
        """The tiles that a seat could lay from `hand`, and where."""

    @abstractmethod
    def count_round(self, state: State, mover: int, ending: Ending) -> RoundResult: ...

    @abstractmethod
    def match_winners(self, state: State) -> tuple[int, ...] | None:
        """Asked after each round. None plays on, and an empty tuple is a draw."""

    def opener(self, state: State, hands: tuple[Hand, ...]) -> int:
        """Who is first on turn with these new hands. `state` is as the last round left it."""
        return state.round % self.seats

    def is_lead_forced(self, state: State) -> bool:
        return False

    def is_openly_forced(self, state: State) -> bool:
        """Whether there is one legal move, and its being the only one is no secret once it is made.

        Any other only move would show that nothing else in the hand fitted.
        """
        moves = self.legal_moves(state)
        if state.turn is None or len(moves) != 1:
            return False
        is_known = state.has_drawn or len(state.hands[state.turn]) == 1
        return moves[0].tile is None or is_known or self.is_lead_forced(state)

    def timeout_move(self, state: State) -> Move:
        """What the clock does. With no tile it draws if it may, and otherwise passes."""
        return TIMEOUT

    def make(self, state: State, seat: int, move: Move) -> State:
        """Carry out a move that is known to be allowed."""
        if move.tile is not None:
            return self._play(state, seat, move, move.tile)
        if move != PASS and self.may_draw(state):
            return self._draw(state, seat, move)
        turn, events = (seat + 1) % self.seats, (*state.events, Event(seat, move))
        return self.after_pass(replace(state, turn=turn, has_drawn=False, events=events))

    def after_pass(self, state: State) -> State:
        return state

    def reckon(self, board: Board, results: Sequence[RoundResult]) -> tuple[Item, ...]:
        """How the last of these rounds, which left this board, was counted, if it needs saying."""
        return ()

    def scores_with(self, scores: tuple[int, ...], seat: int, points: int) -> tuple[int, ...]:
        """The scores once that seat's side has these points too."""
        side = self.side_of(seat)
        return tuple(score + points * (each in side) for each, score in enumerate(scores))

    def may_draw(self, state: State) -> bool:
        return self.has_drawing and bool(state.pile)

    def lay(self, board: Board, seat: int, tile: Tile, place: str | None) -> Board:
        return board.lay(tile, place)

    def points_for(self, board: Board) -> int:
        """What the tile just laid is worth at once, unless it `overshoots`."""
        if not self.counts_ends:
            return 0
        assert isinstance(board, Line)
        return self.points_for_count(board.count)

    def points_for_count(self, count: int) -> int:
        return sum(self.multiples_in(count).values())

    def multiples_in(self, count: int) -> dict[int, int]:
        """How often each of `count_units` goes into a count, or 0 if it leaves a remainder."""
        return {unit: 0 if count % unit else count // unit for unit in self.count_units}

    def overshoots(self, length: str, score: int, points: int) -> bool:
        return self.exact_goal and score + points > self.goals[length]

    def scored(self, length: str, score: int, board: Board, seat: int, move: Move) -> Event:
        """The event of a play that left this board, by a seat that had this score."""
        worth = self.points_for(board)
        points = 0 if self.overshoots(length, score, worth) else worth
        return Event(seat, move, points=points, overshot=worth - points)

    def is_out(self, state: State, seat: int) -> bool:
        """Whether that seat has gone out, which ends the round."""
        return not state.hands[seat]

    def keeps_turn(self, board: Board) -> bool:
        """Whether whoever laid the last tile must play again."""
        return False

    def ending(self, state: State, mover: int) -> Ending | None:
        if self.is_out(state, mover):
            return Ending.WENT_OUT
        if (self.has_drawing and state.pile) or not state.board.ends:
            return None
        ends = set(state.board.ends.values())
        stuck = all(ends.isdisjoint(tile) for hand in state.hands for tile in hand)
        return Ending.BLOCKED if stuck else None

    def fault(self, state: State, seat: int, move: Move) -> Fault:
        """Why a move that `legal_moves` leaves out is illegal."""
        hand = state.hands[seat]
        if move == STOP:
            return Fault.CANNOT_STOP
        if move == CEDE:
            return Fault.CANNOT_CEDE
        if move.tile is None:
            if self.plays(state.board, seat, hand):
                return Fault.MUST_PLAY
            return Fault.MUST_DRAW if move == PASS else Fault.CANNOT_DRAW
        if move.tile not in hand:
            return Fault.NOT_IN_HAND
        end = state.board.ends.get(move.place or "")
        return Fault.NO_SUCH_END if end is None or end in move.tile else Fault.NO_MATCH

    def _play(self, state: State, seat: int, move: Move, tile: Tile) -> State:
        board = self.lay(state.board, seat, tile, move.place)
        event = self.scored(state.length, state.scores[seat], board, seat, move)
        points = event.points
        return replace(
            state,
            board=board,
            hands=_with_hand(state, seat, tuple(t for t in state.hands[seat] if t != tile)),
            scores=self.scores_with(state.scores, seat, points) if points else state.scores,
            turn=seat if self.keeps_turn(board) else (seat + 1) % self.seats,
            has_drawn=False,
            events=(*state.events, event),
        )

    def _draw(self, state: State, seat: int, move: Move) -> State:
        tile = state.pile[0]
        return replace(
            state,
            hands=_with_hand(state, seat, (*state.hands[seat], tile)),
            pile=state.pile[1:],
            has_drawn=True,
            events=(*state.events, Event(seat, move, drew=True, drawn_tile=tile)),
        )

    def _end_round(self, state: State, mover: int, ending: Ending) -> State:
        result = self.count_round(state, mover, ending)
        state = replace(state, turn=None, scores=result.scores, results=(*state.results, result))
        return replace(state, winners=self.match_winners(state))

    def _check_options(self, state: State) -> None:
        if state.options is not self.options and state.options != self.options:
            raise ValueError("the match has other options: get its rules from `rules_of`")

    def _check_tiles(self, deal: Deal, round_number: int) -> None:
        if [len(hand) for hand in deal.hands] != [self.hand_size] * self.seats:
            raise DealError(f"there must be {self.seats} hands of {self.hand_size} tiles")
        undealt = set(self.tiles(round_number))
        for tile in (*(tile for hand in deal.hands for tile in hand), *deal.pile):
            if tile not in undealt:
                in_set = tile in self.tiles(round_number)
                raise DealError(f"{tile} is {'dealt twice' if in_set else 'not in this set'}")
            undealt.remove(tile)
        if undealt:
            raise DealError(f"{min(undealt)} is missing from the deal")


def _with_hand(state: State, seat: int, hand: Hand) -> tuple[Hand, ...]:
    return (*state.hands[:seat], hand, *state.hands[seat + 1 :])
