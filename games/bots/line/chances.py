"""A side's chance of a match on a line between equals, from the scores alone."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import erf, sqrt
from statistics import fmean
from typing import NamedTuple

from games.engine import Rules
from games.engine.line_rules import WIN_SCORINGS
from games.engine.variants.partners import Partners

#: From each side's score and the number of one side, that side's chance.
Chance = Callable[[Sequence[int], int], float]


class Pace(NamedTuple):
    """How a game's scores grow. The figures come from rounds between computers."""

    #: What a round adds to the score of the side that does best in it.
    points: float
    #: A race's spread squared, and its slack, each as a multiple of those points.
    variance: float = 1.4
    slack: float = 2


#: What a round's winners score in Partners before bonuses, by the scoring and the tiles dealt.
PARTNERS_POINTS: dict[str, dict[int, float]] = {
    "opponents": {6: 20, 7: 22, 10: 43},
    "all": {6: 31, 7: 35, 10: 70},
    "batida": {6: 1.2, 7: 1.3, 10: 1.1},
}
#: How many times a round earns each bonus, by the tiles dealt.
BONUS_RATES = {
    "capicua": {6: 0.04, 7: 0.09, 10: 0.01},
    "chuchazo": {6: 0.02, 7: 0.02, 10: 0.01},
    "corrido": {6: 0.39, 7: 0.18, 10: 0.71},
}
#: In other games: the pips left in each opponent's hand, by whether there is drawing,
PIPS_LEFT = {True: 15, False: 9}
#: and what a side scores from the ends.
ENDS_POINTS = 10
#: A longer run of wins is all but hopeless. Counting it as this keeps a round worth winning.
LONGEST_RUN = 10


class Race(NamedTuple):
    """A lead is measured against the root of the points still to be scored."""

    spread: float
    slack: int

    def chance(self, we_need: int, they_need: int) -> float:
        if min(we_need, they_need) <= 0:
            return float(we_need <= 0)
        doubt = self.spread * sqrt(2 * (we_need + they_need + self.slack))
        return (1 + erf((they_need - we_need) / doubt)) / 2


def pace_of(rules: Rules) -> Pace:
    scoring, hand = str(rules.in_force.get("scoring")), rules.hand_size
    if scoring in WIN_SCORINGS:
        return Pace(1, 1.0, 0)
    if isinstance(rules, Partners):
        bonuses = (rates[hand] * int(rules.in_force[name]) for name, rates in BONUS_RATES.items())
        points = PARTNERS_POINTS[scoring][hand] + sum(bonuses)
        return Pace(points, 1.0, 0) if scoring == "batida" else Pace(points)
    if not rules.counts_pips:
        return Pace(ENDS_POINTS, 0.25, 1)
    pips = PIPS_LEFT[rules.has_drawing] * len(rules.opponents_of(0))
    return Pace(pips + ENDS_POINTS, 0.45, 0) if rules.counts_ends else Pace(pips)


def is_six_love(rules: Rules) -> bool:
    return rules.in_force.get("scoring") == "six-love"


def match_chance(rules: Rules, length: str) -> Chance:
    goal = rules.goals.get(length, 1)
    if is_six_love(rules):
        return partial(_six_love_chance, goal)
    points, variance, slack = pace_of(rules)
    return partial(_race_chance, Race(sqrt(variance * points), round(slack * points)), goal)


def _race_chance(race: Race, goal: int, scores: Sequence[int], side: int) -> float:
    """The odds against a side are the sum of those that it would have against each rival alone."""
    against = 0.0
    for rival, score in enumerate(scores):
        if rival != side:
            if not (chance := race.chance(goal - scores[side], goal - score)):
                return 0.0
            against += (1 - chance) / chance
    return 1 / (1 + against)


def _six_love_chance(goal: int, scores: Sequence[int], side: int) -> float:
    standings = [(min(goal - score, LONGEST_RUN), not score) for score in scores]
    return _run_chance(standings.pop(side), *sorted(standings))


@cache
def _run_chance(*standings: tuple[int, bool]) -> float:
    """The first side's chance, from the wins that each side needs and whether it is on love."""
    if not any(on_love for _, on_love in standings):
        return 1 / len(standings)
    if not all(needs for needs, _ in standings):
        return float(not standings[0][0])
    return fmean(
        _run_chance(*standings[:winner], (needs - 1, False), *standings[winner + 1 :])
        for winner, (needs, _) in enumerate(standings)
    )
