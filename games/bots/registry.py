"""Finds a game's strategy."""

from games.bots.line import strategy as line
from games.bots.partners import strategy as partners
from games.bots.strategy import Strategy
from games.bots.trains import strategy as trains
from games.engine import View

#: The games that the compiled search can play.
TUNED: dict[str, Strategy] = {**line.TUNED, **partners.TUNED, **trains.TUNED}
#: With those that other apps have registered.
STRATEGIES = dict(TUNED)


def strategy_for(game: str) -> Strategy:
    """A game for two on a line needs none of its own."""
    return STRATEGIES.get(game) or line.LineStrategy()


def strategy_of(view: View) -> Strategy:
    return strategy_for(view.game)
