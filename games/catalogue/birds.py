"""Computers are named for birds, so that nobody takes one for a person."""

from collections.abc import Iterable

from django.utils.translation import pgettext_lazy

BIRDS = {
    "kiwi": pgettext_lazy("bird", "Kiwi"),
    "swan": pgettext_lazy("bird", "Swan"),
    "dodo": pgettext_lazy("bird", "Dodo"),
    "toucan": pgettext_lazy("bird", "Toucan"),
    "heron": pgettext_lazy("bird", "Heron"),
    "parrot": pgettext_lazy("bird", "Parrot"),
    "owl": pgettext_lazy("bird", "Owl"),
    "eagle": pgettext_lazy("bird", "Eagle"),
    "crow": pgettext_lazy("bird", "Crow"),
}
_FIRST_OF_LEVEL = {"easy": "kiwi", "medium": "toucan", "expert": "owl"}


def birds_for(levels: Iterable[str]) -> list[str]:
    """A different bird for each computer at a table: the next that is free, from its level's first.

    Nothing else decides it, so the same computers are the same birds in every match.
    """
    keys = list(BIRDS)
    taken: list[str] = []
    for level in levels:
        first = keys.index(_FIRST_OF_LEVEL[level])
        taken.append(next(key for key in keys[first:] + keys[:first] if key not in taken))
    return taken
