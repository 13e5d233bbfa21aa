"""A side's chance of a match of Partners between equals, under each kind of scoring."""

from collections.abc import Callable
from functools import partial
from math import sqrt

from games.bots.families.line import Race
from games.engine import View, rules_of
from games.engine.variants.partners import Partners

#: What a round's winners score on average before bonuses, by the scoring and the tiles dealt.
#: These and the rates below were measured in rounds between the search's playout players.
USUAL_POINTS = {
    "opponents": {6: 22, 7: 22, 10: 45},
    "all": {6: 33, 7: 33, 10: 75},
    "batida": {6: 1.4, 7: 1.4, 10: 1.2},
}
#: How often a round earns each bonus.
BONUS_RATES = {"capicua": 0.12, "chuchazo": 0.02, "corrido": 0.15}
#: A race's spread squared, and its slack, in rounds' worth of points.
VARIANCE = 1.4
SLACK = 1.5
#: A longer run of wins is all but hopeless. Counting it as this keeps a round worth winning.
LONGEST_RUN = 10


def partners_rules_of(view: View) -> Partners:
    rules = rules_of(view)
    assert isinstance(rules, Partners)
    return rules


def usual_points(view: View) -> float:
    options, goal = partners_rules_of(view).in_force, rules_of(view).goals[view.length]
    points = USUAL_POINTS[str(options["scoring"])][int(options["hand"])]
    return points + sum(rate * int(options[bonus]) for bonus, rate in BONUS_RATES.items())


def match_chance(view: View) -> Callable[[int, int], float]:
    """The chance once this round is over, from our score and theirs."""
    rules = partners_rules_of(view)
    goal = rules.goals[view.length]
    if rules.in_force["scoring"] == "six-love":
        return partial(_six_love_chance, goal)
    points = usual_points(view)
    race = Race(sqrt(VARIANCE * points), round(SLACK * points))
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
