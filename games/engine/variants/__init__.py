"""The games, by key."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Protocol

from games.engine.options import Options
from games.engine.rules import Rules
from games.engine.variants.block import Block
from games.engine.variants.draw import AllFives, Draw
from games.engine.variants.duel import Duel
from games.engine.variants.fives_and_threes import FivesAndThrees
from games.engine.variants.mexican_train import MexicanTrain
from games.engine.variants.partners import Partners

#: The one list of the site's own games, in the order in which it offers them.
BUILT_IN: Mapping[str, Rules] = {
    game.key: game()
    for game in (Duel, Draw, AllFives, Block, FivesAndThrees, MexicanTrain, Partners)
}
_games = dict(BUILT_IN)
#: Each game's rules with no options.
GAMES: Mapping[str, Rules] = _games


class Played(Protocol):
    """A state, a view or a record."""

    @property
    def game(self) -> str: ...

    @property
    def options(self) -> Options: ...


def register(rules: Rules) -> None:
    _games[rules.key] = rules


def rules_of(played: Played) -> Rules:
    """The rules of a state, a view or a record, with its options."""
    rules = GAMES[played.game]
    return _with_options(rules, played.options) if played.options else rules


@lru_cache(maxsize=1024)
def _with_options(rules: Rules, options: Options) -> Rules:
    return rules.with_options(options)
