"""One entry a game. Forms, pages and commands find the games here, and nowhere else."""

from collections.abc import Mapping

from django_stubs_ext import StrOrPromise

from games.bots import registry as strategies
from games.catalogue import all_fives, draw, duel, mexican_train, partners
from games.catalogue.entry import Entry
from games.engine import registry as rulebooks

_entries: dict[str, Entry] = {}
#: In the order in which the site offers them.
CATALOGUE: Mapping[str, Entry] = _entries


def register(entry: Entry) -> None:
    """Offer a game. Another app calls this from its `ready`."""
    rulebooks.register(entry.rules)
    strategies.register(entry.key, entry.strategy)
    _entries[entry.key] = entry


def first_entry() -> Entry:
    """The game that is shown until another is chosen."""
    return next(iter(CATALOGUE.values()))


def rated_entries() -> dict[str, Entry]:
    return {key: entry for key, entry in CATALOGUE.items() if entry.rules.rated}


def game_choices() -> list[tuple[str, StrOrPromise]]:
    """Models name this function and not its result, so a new game needs no migration."""
    return [(entry.key, entry.name) for entry in CATALOGUE.values()]


for _entry in (duel.ENTRY, draw.ENTRY, all_fives.ENTRY, mexican_train.ENTRY, partners.ENTRY):
    register(_entry)
