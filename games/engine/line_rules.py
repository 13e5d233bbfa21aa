"""What the games that are played on a line share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from games.engine.boards import Board, Line
from games.engine.errors import Fault, OptionError
from games.engine.notation import DOWN, LEFT, RIGHT, UP, Move, Tile, full_set, total_pips
from games.engine.options import Option, Value
from games.engine.rules import Item, Leaving, Rules, Side
from games.engine.state import Ending, Hand, RoundResult, State

PAIRS = ((0, 2), (1, 3))
#: The values of an option `scoring` under which a round counts as one win, and not by its pips.
WIN_SCORINGS = ("rounds", "six-love")
BACK_TO_LOVE = Item("back-to-love", 0)

SEATS = Option("seats", range(2, 5))
IN_PAIRS = Option("pairs", (False, True))
HAND = Option("hand", range(5, 15))
FIRST_LEAD = Option("first_lead", ("any", "double"))
LEAD = Option("lead", ("rotate", "winner"))
TARGET = Option("target", range(1, 1001))

#: The order in which the clock tries the ends. The first tile has no place.
_ENDS = (None, LEFT, RIGHT, UP, DOWN)


class LineRules(Rules):
    """Playing and counting a round. With no `goals`, that round is the whole match."""

    #: Whether a player whose hand is empty passes until their partner's is too.
    whole_side_goes_out: ClassVar[bool] = False

    @property
    def timeout_lays_tile(self) -> bool:
        """Whether the clock lays a tile if one fits. If so, any other timeout shows none did."""
        return False

    def empty_board(self, round_number: int) -> Board:
        return Line()

    def plays(self, board: Board, seat: int, hand: Hand) -> tuple[Move, ...]:
        if not board.laid:
            return tuple(Move.play(tile) for tile in hand)
        ends = board.ends.items()
        return tuple(Move.play(tile, place) for tile in hand for place, end in ends if end in tile)

    def is_out(self, state: State, seat: int) -> bool:
        seats = self.side_of(seat) if self.whole_side_goes_out else (seat,)
        return not any(state.hands[each] for each in seats)

    def count_round(self, state: State, mover: int, ending: Ending) -> RoundResult:
        pips = tuple(total_pips(hand) for hand in state.hands)
        winner = self.block_winner(pips, mover) if ending is Ending.BLOCKED else mover
        counted = ending is Ending.BLOCKED or (self.shows_hands and ending is Ending.WENT_OUT)
        nothing = (0,) * self.seats
        result = RoundResult(ending, winner, pips if counted else (), nothing, state.scores)
        if winner is None or ending is Ending.TARGET or not self.goals:
            return result
        items = self.reckon(state.board, (*state.results, result))
        if BACK_TO_LOVE in items:
            return result._replace(scores=nothing)
        points = sum(item.points for item in items) if items else self.award(pips, winner)
        return result._replace(
            awarded=self.scores_with(nothing, winner, points),
            scores=self.scores_with(state.scores, winner, points),
        )

    def block_winner(self, pips: tuple[int, ...], blocker: int) -> int | None:
        """The side with the fewest pips wins, through its first seat from the blocker on."""
        if not self.counts_pips:
            return None
        held = {side: sum(pips[seat] for seat in side) for side in self.sides}
        lightest, *tied = (side for side in held if held[side] == min(held.values()))
        return None if tied else min(lightest, key=lambda seat: (seat - blocker) % self.seats)

    def award(self, pips: tuple[int, ...], winner: int) -> int:
        """What a round's winner scores for the pips in the opponents' hands."""
        held, step = sum(pips[seat] for seat in self.opponents_of(winner)), self.score_step
        return (held + step // 2) // step * step

    def match_winners(self, state: State) -> tuple[int, ...] | None:
        if not self.goals:
            winner = state.results[-1].winner
            return () if winner is None else self.side_of(winner)
        best = max(state.scores)
        return self.side_of(state.scores.index(best)) if best >= self.goals[state.length] else None


class Race(LineRules):
    """Round after round to a `target`, with the options `hand`, `first_lead` and `lead`."""

    goal_option = "target"

    @property
    def hand_size(self) -> int:
        return int(self.in_force["hand"])

    @property
    def counts_wins(self) -> bool:
        return self.in_force.get("scoring") in WIN_SCORINGS

    def leaving(self, rated: bool) -> Leaving:
        """Between friends, one who leaves does not end the match for a partner."""
        return Leaving.STAND_IN if self.has_pairs and not rated else super().leaving(rated)

    @property
    def timeout_lays_tile(self) -> bool:
        return True

    def opener(self, state: State, hands: tuple[Hand, ...]) -> int:
        if self.opens_by_rank(state.results):
            return max(range(self.seats), key=lambda seat: max(map(rank_to_lead, hands[seat])))
        if self.opens_afresh(state.results):
            return 0
        last_opener, winner = state.events[0].seat, state.results[-1].winner
        if self.in_force["lead"] == "rotate":
            return (last_opener + 1) % self.seats
        return last_opener if winner is None else winner

    def opens_afresh(self, earlier: Sequence[RoundResult]) -> bool:
        """Whether the round after these opens as the first does."""
        if not earlier:
            return True
        return self.counts_wins and (earlier[-1].winner is None or not any(earlier[-1].scores))

    def opens_by_rank(self, earlier: Sequence[RoundResult]) -> bool:
        """Whether the round after these must open with the highest double, or the heaviest tile."""
        return self.in_force["first_lead"] == "double" and self.opens_afresh(earlier)

    def is_lead_forced(self, state: State) -> bool:
        return not state.board.laid and self.opens_by_rank(state.results)

    def legal_moves(self, state: State) -> tuple[Move, ...]:
        if state.turn is not None and self.is_lead_forced(state):
            return (Move.play(max(state.hands[state.turn], key=rank_to_lead)),)
        return super().legal_moves(state)

    def fault(self, state: State, seat: int, move: Move) -> Fault:
        if move in self.plays(state.board, seat, state.hands[seat]):
            return Fault.MUST_LEAD
        return super().fault(state, seat, move)

    def timeout_move(self, state: State) -> Move:
        """The lightest tile, since holding back one that fits could help another player."""
        plays = [(move.tile, move) for move in self.legal_moves(state) if move.tile]
        if not (plays and (self.timeout_lays_tile or self.is_lead_forced(state))):
            return super().timeout_move(state)
        _, move = min(plays, key=lambda p: (p[0].pips, p[0].high, _ENDS.index(p[1].place)))
        return move._replace(kind="timeout")

    def ending(self, state: State, mover: int) -> Ending | None:
        if state.scores[mover] >= self.goals[state.length]:
            return Ending.TARGET
        return super().ending(state, mover)

    def reckon(self, board: Board, results: Sequence[RoundResult]) -> tuple[Item, ...]:
        *earlier, last = results
        if not self.counts_pips:
            return (Item("going-out", 1),) if last.ending is Ending.WENT_OUT else ()
        if last.winner is None or not self.counts_wins:
            return ()
        before = earlier[-1].scores if earlier else (0,) * self.seats
        scores = self.scores_with(before, last.winner, 1)
        is_love_broken = self.in_force["scoring"] == "six-love" and all(scores)
        return (BACK_TO_LOVE if is_love_broken else Item("game", 1),)


@dataclass(frozen=True)
class TwoToFour(Race):
    """A race with the double-six set for two, three or four, or for two pairs."""

    highest_half = 6
    offered: ClassVar[tuple[Option, ...]] = (SEATS, IN_PAIRS, HAND, FIRST_LEAD, LEAD, TARGET)
    #: The usual target at each length.
    targets: ClassVar[Mapping[str, int]]

    def __post_init__(self) -> None:
        if self.in_force.get("pairs") and self.seats != 4:
            raise OptionError("pairs", "pairs needs four seats")
        most = len(full_set(self.highest_half)) // self.seats
        if self.hand_size > most:
            raise OptionError("hand", f"hand must be from 5 to {most} with {self.seats} seats")

    def defaults(self, length: str) -> Mapping[str, Value]:
        return {
            "seats": 2,
            "pairs": False,
            "hand": 7 if self.options.get("seats", 2) == 2 else 5,
            "first_lead": "any",
            "lead": "rotate",
            "target": self.targets[length],
        }

    @cached_property
    def seats(self) -> int:
        return int(self.in_force["seats"])

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        return PAIRS if self.in_force.get("pairs") else super().sides


def rank_to_lead(tile: Tile) -> tuple[bool, int, int]:
    """Doubles first, then the most pips, then the higher half."""
    return tile.is_double, tile.pips, tile.high
