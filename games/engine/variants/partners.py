"""Partners: two against two, in the styles of the Caribbean and Latin America."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from games.engine.boards import Board
from games.engine.errors import Fault, OptionError
from games.engine.line_rules import LineRules
from games.engine.notation import LEFT, RIGHT, Move, Tile
from games.engine.options import Option, Value
from games.engine.rules import Item, Leaving
from games.engine.state import Ending, Event, Hand, RoundResult, State

_CLASSIC: Mapping[str, Value] = {
    "hand": 7,
    "scoring": "opponents",
    "block": "team",
    "lead": "rotate",
    "capicua": 0,
    "chuchazo": 0,
    "corrido": 0,
    "prizes": False,
    "target": 200,
}
#: How each style differs from the classic one.
STYLES: Mapping[str, Mapping[str, Value]] = {
    "classic": {},
    "international": {"scoring": "all"},
    "dominican": {
        "scoring": "all",
        "block": "blocker",
        "lead": "winner",
        "capicua": 25,
        "corrido": 25,
    },
    "puerto-rican": {
        "scoring": "all",
        "lead": "winner",
        "capicua": 100,
        "chuchazo": 100,
        "prizes": True,
        "target": 500,
    },
    "cuban": {"hand": 10, "block": "lightest", "lead": "winner", "target": 100},
    "jamaican": {"scoring": "six-love", "block": "lightest", "lead": "winner", "target": 6},
    "brazilian": {
        "hand": 6,
        "scoring": "batida",
        "block": "lightest",
        "lead": "winner",
        "target": 6,
    },
}
QUICK_CLASSIC_TARGET = 100
BONUSES = ("capicua", "chuchazo", "corrido", "prizes")
#: These count a round as a few points and not by its pips, so they have no bonuses.
SMALL_SCORINGS = ("six-love", "batida")
#: For going out in each of the first rounds.
PRIZES = (100, 75, 50, 25)
#: A batida's finishes, by whether the last tile is a double and whether it matches both ends.
FINISHES = {
    (False, False): Item("simples", 1),
    (True, False): Item("carroca", 2),
    (False, True): Item("la-e-lo", 3),
    (True, True): Item("cruzada", 4),
}


@dataclass(frozen=True)
class Partners(LineRules):
    key = "partners"
    rated = True
    seats = 4
    sides = ((0, 2), (1, 3))
    has_drawing = False
    goal_option = "target"
    offered = (
        Option("style", tuple(STYLES)),
        Option("hand", (7, 6, 10)),
        Option("scoring", ("opponents", "all", "six-love", "batida")),
        Option("block", ("team", "lightest", "blocker")),
        Option("lead", ("rotate", "winner")),
        Option("capicua", range(101)),
        Option("chuchazo", range(101)),
        Option("corrido", range(101)),
        Option("prizes", (True, False)),
        Option("target", range(1, 1001)),
    )

    def __post_init__(self) -> None:
        scoring = self.in_force["scoring"]
        for bonus in BONUSES if scoring in SMALL_SCORINGS else ():
            if self.in_force[bonus]:
                raise OptionError(bonus, f"{bonus} can't go with {scoring} scoring")

    def defaults(self, length: str) -> Mapping[str, Value]:
        style = str(self.options.get("style", "classic"))
        defaults = {"style": style, **_CLASSIC, **STYLES[style]}
        if style == "classic" and length == "quick":
            defaults["target"] = QUICK_CLASSIC_TARGET
        if self.options.get("scoring") in SMALL_SCORINGS:
            defaults |= {bonus: _CLASSIC[bonus] for bonus in BONUSES}
        return defaults

    @property
    def hand_size(self) -> int:
        return int(self.in_force["hand"])

    @property
    def highest_half(self) -> int:
        return 9 if self.hand_size == 10 else 6

    def leaving(self, rated: bool) -> Leaving:
        return Leaving.FORFEIT if rated else Leaving.STAND_IN

    def opener(self, state: State, hands: tuple[Hand, ...]) -> int:
        if self.opens_by_rank(state.results):
            return max(range(self.seats), key=lambda seat: max(map(rank_to_lead, hands[seat])))
        last_opener, winner = state.events[0].seat, state.results[-1].winner
        if self.in_force["lead"] == "rotate":
            return (last_opener + 1) % self.seats
        return last_opener if winner is None else winner

    def opens_by_rank(self, earlier: Sequence[RoundResult]) -> bool:
        """Whether the round after these must open with the highest double, or the heaviest tile."""
        if not earlier:
            return True
        starts_afresh = earlier[-1].winner is None or not any(earlier[-1].scores)
        return starts_afresh and self.in_force["scoring"] == "six-love"

    def legal_moves(self, state: State) -> tuple[Move, ...]:
        if state.turn is not None and not state.board.laid and self.opens_by_rank(state.results):
            return (Move.play(max(state.hands[state.turn], key=rank_to_lead)),)
        return super().legal_moves(state)

    def fault(self, state: State, seat: int, move: Move) -> Fault:
        if move in self.plays(state.board, seat, state.hands[seat]):
            return Fault.MUST_LEAD
        return super().fault(state, seat, move)

    def timeout_move(self, state: State) -> Move:
        """The lightest tile, since passing with one that fits would help a partner."""
        plays = [(move.tile, move) for move in self.legal_moves(state) if move.tile]
        if not plays:
            return super().timeout_move(state)
        _, move = min(plays, key=lambda play: (play[0].pips, play[0].high, play[1].place != LEFT))
        return move._replace(kind="timeout")

    def after_pass(self, state: State) -> State:
        """Pase corrido. Its points stand on the event of the third pass."""
        bonus, (play, *passes) = int(self.in_force["corrido"]), state.events[-self.seats :]
        is_corrido = play.move.tile and [each.move.tile for each in passes] == [None] * 3
        if (
            not (bonus and is_corrido)
            or state.scores[play.seat] + bonus >= self.goals[state.length]
        ):
            return state
        last: Event = passes[-1]._replace(points=bonus)
        scores = self.scores_with(state.scores, play.seat, bonus)
        return replace(state, scores=scores, events=(*state.events[:-1], last))

    def block_winner(self, pips: tuple[int, ...], blocker: int) -> int | None:
        if self.in_force["block"] == "team":
            return super().block_winner(pips, blocker)
        rivals = self.seats if self.in_force["block"] == "lightest" else 2
        seats = [(blocker + step) % self.seats for step in range(rivals)]
        lightest = [seat for seat in seats if pips[seat] == min(pips[other] for other in seats)]
        return lightest[0] if set(lightest) <= set(self.side_of(lightest[0])) else None

    def count_round(self, state: State, mover: int, ending: Ending) -> RoundResult:
        result = super().count_round(state, mover, ending)
        items = self.reckon(state.board, (*state.results, result))
        if result.winner is None:
            return result
        nothing = (0,) * self.seats
        if Item("back-to-love", 0) in items:
            return result._replace(awarded=nothing, scores=nothing)
        points = sum(item.points for item in items)
        return result._replace(
            awarded=self.scores_with(nothing, result.winner, points),
            scores=self.scores_with(state.scores, result.winner, points),
        )

    def reckon(self, board: Board, results: Sequence[RoundResult]) -> tuple[Item, ...]:
        *earlier, (ending, winner, pips, *_) = results
        if winner is None:
            return ()
        scoring, tile = self.in_force["scoring"], board.laid[-1].tile
        went_out, matched_both = ending is Ending.WENT_OUT, board.ends[LEFT] == board.ends[RIGHT]
        if scoring == "six-love":
            theirs = earlier[-1].scores[self.opponents_of(winner)[0]] if earlier else 0
            return (Item("back-to-love", 0) if theirs else Item("game", 1),)
        if scoring == "batida":
            return (FINISHES[tile.is_double, matched_both] if went_out else Item("block", 1),)
        counted = sum(pips) if scoring == "all" else self.held_against(pips, winner)
        prize = PRIZES[len(earlier)] if len(earlier) < len(PRIZES) else 0
        bonuses = (
            Item("capicua", int(self.in_force["capicua"]) * (matched_both and not tile.is_double)),
            Item("chuchazo", int(self.in_force["chuchazo"]) * (tile == Tile(0, 0))),
            Item("prize", prize if self.in_force["prizes"] else 0),
        )
        earned = (bonus for bonus in bonuses if went_out and bonus.points)
        return (Item(f"{scoring}-pips", counted), *earned)


def rank_to_lead(tile: Tile) -> tuple[bool, int, int]:
    """Doubles first, then the most pips, then the higher half."""
    return tile.is_double, tile.pips, tile.high
