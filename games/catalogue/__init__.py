"""One entry a game. Forms, pages and commands find the games here, and nowhere else."""

from collections.abc import Mapping
from importlib import import_module

from django_stubs_ext import StrOrPromise

from games.bots.registry import STRATEGIES
from games.catalogue.entry import Entry
from games.engine import variants

_entries: dict[str, Entry] = {}
#: In the order in which the site offers them.
CATALOGUE: Mapping[str, Entry] = _entries


def register(entry: Entry) -> None:
    """Offer a game. Another app calls this from its `ready`."""
    variants.register(entry.rules)
    if entry.strategy:
        STRATEGIES[entry.key] = entry.strategy
    _entries[entry.key] = entry


def first_entry() -> Entry:
    """The game that is shown until another is chosen."""
    return next(iter(CATALOGUE.values()))


def rated_entries() -> dict[str, Entry]:
    return {key: entry for key, entry in CATALOGUE.items() if entry.rules.rated}


def game_choices() -> list[tuple[str, StrOrPromise]]:
    """Models name this function and not its result, so a new game needs no migration."""
    return [(entry.key, entry.name) for entry in CATALOGUE.values()]


# The engine has the one list of built-in games, and each has a module here that is named for it.
for _key in variants.BUILT_IN:
    register(import_module(f"{__name__}.{_key.replace('-', '_')}").ENTRY)
