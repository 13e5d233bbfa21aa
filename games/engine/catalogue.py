"""The games, by key."""

from collections.abc import Mapping

from games.engine.line_games import AllFives, Draw, Duel
from games.engine.mexican_train import MexicanTrain
from games.engine.rules import Rules

GAMES: Mapping[str, Rules] = {
    rules.key: rules for rules in (Duel(), Draw(), AllFives(), MexicanTrain())
}
