"""A system check that names whatever a game's entry lacks."""

from collections.abc import Iterator
from typing import Any

from django.core import checks
from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from games.catalogue import CATALOGUE
from games.catalogue.entry import STYLE, Entry, RulesPage
from games.engine import GAMES
from games.engine.rules import LENGTHS


def check_catalogue(**kwargs: Any) -> list[checks.Error]:
    unlisted = [(key, "an entry in the catalogue") for key in GAMES if key not in CATALOGUE]
    lacking = [(key, what) for key, entry in CATALOGUE.items() for what in lacks(entry)]
    return [
        checks.Error(f"The game {key!r} lacks {what}.", id="games.E001")
        for key, what in (*unlisted, *lacking)
    ]


def lacks(entry: Entry) -> Iterator[str]:
    rules = entry.rules
    for name in ("name", "summary", "emblem"):
        if not getattr(entry, name):
            yield f"its {name}"
    if rules.goals and tuple(rules.goals) != LENGTHS:
        yield f"a goal for just these lengths: {', '.join(LENGTHS)}"
    for length in rules.goals.keys() - entry.lengths.keys():
        yield f"a name for the length {length!r}"
    if rules.rated and len(rules.sides) != 2:
        yield "the two sides that a rated game needs"
    if not entry.levels:
        yield "a strategy"
    if entry.strategy and entry.strategy.tuning:
        yield "the compiled search that its tuning asks for"
    yield from _option_lacks(entry)
    yield from _page_lacks(entry.rules_page)


def _option_lacks(entry: Entry) -> Iterator[str]:
    for option in entry.rules.offered:
        if option.name not in entry.rules.defaults(LENGTHS[0]):
            yield f"a default for the option {option.name!r}"
        words = entry.option_words.get(option.name)
        if words is None:
            yield f"words for the option {option.name!r}"
        elif not isinstance(option.values, range):
            unnamed = (value for value in option.values if value not in words.values)
            yield from (f"a name for {option.name} {value!r}" for value in unnamed)
            if option.name == STYLE and words.notes.keys() != set(option.values):
                yield "notes on each style"


def _page_lacks(page: RulesPage) -> Iterator[str]:
    if page == RulesPage():
        yield "the text of its rules page"
    try:
        get_template(page.template)
    except TemplateDoesNotExist:
        yield f"the template {page.template}"
