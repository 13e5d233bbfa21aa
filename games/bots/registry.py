"""Each game's strategy, by the game's key."""

from collections.abc import Mapping

from games.bots.families import line, partners, trains
from games.bots.strategy import Strategy, Tuning
from games.engine import View

_strategies: dict[str, Strategy] = {
    "duel": line.DUEL,
    "draw": line.DRAW,
    "all-fives": line.ALL_FIVES,
    "mexican-train": trains.MEXICAN_TRAIN,
    "partners": partners.PARTNERS,
}
STRATEGIES: Mapping[str, Strategy] = _strategies
#: The games that the compiled search can play. One that is registered later is not among them.
SEARCHED_GAMES = frozenset(_strategies)


def register(game: str, strategy: Strategy) -> None:
    _strategies[game] = strategy


def strategy_of(view: View) -> Strategy:
    return STRATEGIES[view.game]


def tuning_of(view: View) -> Tuning:
    tuning = strategy_of(view).tuning
    if tuning is None:
        raise ValueError(f"{view.game} has no search")
    return tuning
