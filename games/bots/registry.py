"""Finds the strategy for a match's rules."""

from functools import lru_cache

from games.bots.line.strategy import LineStrategy, tuning_for
from games.bots.strategy import Strategy
from games.bots.trains import strategy as trains
from games.bots.two_hands.strategy import tuned_for
from games.engine import Rules, View, rules_of
from games.engine.line_rules import LineRules

#: The strategies that games have brought in their entries.
STRATEGIES: dict[str, Strategy] = {}


@lru_cache(maxsize=1024)
def built_in_strategy(rules: Rules) -> Strategy | None:
    """Every game on a line has one."""
    if isinstance(rules, LineRules):
        return tuned_for(rules) or LineStrategy(tuning_for(rules))
    return trains.TUNED.get(rules.key)


def strategy_of(view: View) -> Strategy:
    strategy = STRATEGIES.get(view.game) or built_in_strategy(rules_of(view))
    assert strategy, "the catalogue's check refuses a game that has none"
    return strategy
