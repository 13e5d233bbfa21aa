"""Two against two."""

from collections.abc import Iterator

from games.bots.families.line import DOUBLE_WORTH, SUIT_WORTH, Race
from games.bots.plays import Play, seat_of
from games.bots.reasons import Fact, Reason
from games.bots.strategy import Strategy
from games.engine import View, rules_of


class PartnersStrategy(Strategy):
    def merits(self, view: View, plays: list[Play]) -> list[float]:
        return [
            play.tile.pips / 2
            + DOUBLE_WORTH * play.tile.is_double
            + SUIT_WORTH * len({half for tile in play.rest for half in tile})
            for play in plays
        ]

    def facts(self, view: View, play: Play) -> Iterator[Fact]:
        if play.tile.is_double:
            yield Reason.SHEDS_DOUBLE, 0, 0

    def chance(self, view: View) -> float:
        rules, seat = rules_of(view), seat_of(view)
        goal, theirs = rules.goals[view.length], view.scores[rules.opponents_of(seat)[0]]
        return Race(5.5, 40).chance(goal - view.scores[seat], goal - theirs)


PARTNERS = PartnersStrategy()
