"""A side's chance of a match of Partners between equals, under each kind of scoring."""

from collections.abc import Callable
from functools import partial
from math import sqrt

from games.bots.families.line import Race
from games.engine import View, rules_of
from games.engine.variants.partners import Partners

#: What a round's winners score on average before bonuses, by the scoring and the tiles dealt.
#: These and the figures below come from rounds between the search's playout players.
USUAL_POINTS: dict[str, dict[int, float]] = {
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
#: A race's spread squared, and its slack, each as a multiple of a round's usual points.
RACE_SHAPES = {"opponents": (1.4, 2), "all": (1.4, 2), "batida": (1.0, 0)}
#: A longer run of wins is all but hopeless. Counting it as this keeps a round worth winning.
LONGEST_RUN = 10


def partners_rules_of(view: View) -> Partners:
    rules = rules_of(view)
    assert isinstance(rules, Partners)
    return rules


def usual_points(view: View) -> float:
    options = partners_rules_of(view).in_force
    hand = int(options["hand"])
    bonuses = sum(rates[hand] * int(options[bonus]) for bonus, rates in BONUS_RATES.items())
    return USUAL_POINTS[str(options["scoring"])][hand] + bonuses


def match_chance(view: View) -> Callable[[int, int], float]:
    """The chance once this round is over, from our score and theirs."""
    rules = partners_rules_of(view)
    goal = rules.goals[view.length]
    if rules.in_force["scoring"] == "six-love":
        return partial(_six_love_chance, goal)
    points, (variance, slack) = usual_points(view), RACE_SHAPES[str(rules.in_force["scoring"])]
    race = Race(sqrt(variance * points), round(slack * points))
    return lambda ours, theirs: race.chance(goal - ours, goal - theirs)


def round_stake(view: View) -> float:
    """About how much of the match rests on this round, from 0 to 1."""
    rules = partners_rules_of(view)
    goal = rules.goals[view.length]
    if rules.in_force["scoring"] == "six-love":
        lead = max(view.scores)
        return _run_chance(goal - lead - 1) / (2 if lead else 1)
    return sqrt(min(usual_points(view) / goal, 1))


def _six_love_chance(goal: int, ours: int, theirs: int) -> float:
    """The side ahead wins every round that it still needs, or else the match is level again."""
    if ours == theirs:
        return 0.5
    edge = _run_chance(goal - max(ours, theirs)) / 2
    return 0.5 + edge if ours > theirs else 0.5 - edge


def _run_chance(rounds: int) -> float:
    return 0.5 ** min(rounds, LONGEST_RUN)
