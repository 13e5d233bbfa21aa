"""Partners: two against two, in the styles of the Caribbean and Latin America."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from games.engine.boards import Board
from games.engine.errors import OptionError
from games.engine.line_rules import FIRST_LEAD, PAIRS, TARGET, Race
from games.engine.notation import CEDE, DOUBLE_BLANK, LEFT, RIGHT, Move
from games.engine.options import Option, Value
from games.engine.rules import Item
from games.engine.state import Ending, Event, RoundResult, State

_CLASSIC: Mapping[str, Value] = {
    "hand": 7,
    "scoring": "opponents",
    "block": "team",
    "first_lead": "double",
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
    "cuban": {"hand": 10, "block": "lightest", "lead": "pair", "target": 100},
    "jamaican": {"scoring": "six-love", "block": "lightest", "lead": "pair", "target": 6},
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
class Partners(Race):
    key = "partners"
    rated = True
    seats = 4
    sides = PAIRS
    has_drawing = False
    offered = (
        Option("style", tuple(STYLES)),
        Option("hand", (7, 6, 10)),
        Option("scoring", ("opponents", "all", "six-love", "batida")),
        Option("block", ("team", "lightest", "blocker")),
        FIRST_LEAD,
        Option("lead", ("rotate", "winner", "pair")),
        Option("capicua", range(101)),
        Option("chuchazo", range(101)),
        Option("corrido", range(101)),
        Option("prizes", (True, False)),
        TARGET,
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
    def highest_half(self) -> int:
        return 9 if self.hand_size == 10 else 6

    def legal_moves(self, state: State) -> tuple[Move, ...]:
        moves = super().legal_moves(state)
        is_opening = moves and not state.events and not self.opens_afresh(state.results)
        return (*moves, CEDE) if is_opening and self.in_force["lead"] == "pair" else moves

    def make(self, state: State, seat: int, move: Move) -> State:
        if move == CEDE:
            return replace(state, turn=(seat + 2) % self.seats, events=(Event(seat, move),))
        return super().make(state, seat, move)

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

    def reckon(self, board: Board, results: Sequence[RoundResult]) -> tuple[Item, ...]:
        *earlier, (ending, winner, pips, *_) = results
        if winner is None or self.counts_wins:
            return super().reckon(board, results)
        scoring, tile = self.in_force["scoring"], board.laid[-1].tile
        went_out, matched_both = ending is Ending.WENT_OUT, board.ends[LEFT] == board.ends[RIGHT]
        if scoring == "batida":
            return (FINISHES[tile.is_double, matched_both] if went_out else Item("block", 1),)
        counted = sum(pips) if scoring == "all" else self.award(pips, winner)
        prize = PRIZES[len(earlier)] if len(earlier) < len(PRIZES) else 0
        bonuses = (
            Item("capicua", int(self.in_force["capicua"]) * (matched_both and not tile.is_double)),
            Item("chuchazo", int(self.in_force["chuchazo"]) * (tile == DOUBLE_BLANK)),
            Item("prize", prize if self.in_force["prizes"] else 0),
        )
        earned = (bonus for bonus in bonuses if went_out and bonus.points)
        return (Item(f"{scoring}-pips", counted), *earned)
