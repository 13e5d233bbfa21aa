"""A form's field for one option, which says what it will be if it is left blank."""

import json
from functools import cache
from itertools import product
from typing import Any

from django import forms
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.catalogue.entry import STYLE, Entry, OptionWords
from games.catalogue.seatings import seatings_of
from games.engine import Option, OptionError, Rules
from games.engine.options import Value
from games.engine.rules import LENGTHS


class OptionSelect(forms.Select):
    """Marks the values that settle how long a match is, so that a page can put its length away."""

    def __init__(self, words: OptionWords, settling: set[str]) -> None:
        super().__init__({"data-targets": json.dumps(words.targets)} if words.targets else None)
        self.settling = settling

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-sets-length"] = value in self.settling
        return option


def as_text(value: Value) -> str:
    """As a form sends it."""
    return str(value).lower()


def field_for(entry: Entry, option: Option, words: OptionWords) -> forms.Field:
    usual = _usual_values(entry.rules, option.name)
    blank = _blank_label(usual, words)
    if isinstance(option.values, range):
        return forms.IntegerField(
            label=words.label,
            min_value=option.values[0],
            max_value=option.values[-1],
            required=False,
            widget=forms.NumberInput({"placeholder": blank}),
        )
    by_text = {as_text(value): value for value in option.values}
    settling = {
        text
        for text, value in by_text.items()
        if value in words.targets or _has_one_length(entry.rules, option.name, value)
    }
    choices = [("", blank), *((text, words.values[value]) for text, value in by_text.items())]
    field = forms.TypedChoiceField(
        label=words.label,
        choices=choices,
        coerce=by_text.get,
        required=False,
        widget=OptionSelect(words, settling),
    )
    # The blank stands for the usual value, which a program may still send by name.
    field.widget.choices = [each for each in choices if (by_text.get(each[0]),) != usual]
    return field


def _blank_label(usual: tuple[Value, ...], words: OptionWords) -> str:
    names = [str(words.name_of(value)) for value in usual]
    if not names:
        return _("As the style has it")
    if words.values and len(names) == 1:
        return _("%(value)s (usual)") % {"value": names[0]}
    return _("Usually %(values)s") % {"values": get_text_list(names, _("or"))}


@cache
def _usual_values(rules: Rules, name: str) -> tuple[Value, ...]:
    """What an option is by default, at any seating and length. Empty if the style decides."""
    offered = {option.name: option.values for option in rules.offered}
    styles = [rules.with_options({STYLE: style}) for style in offered.get(STYLE, ())]
    if len({style.in_force[name] for style in styles}) > 1:
        return ()
    seated = [rules.with_options(one.options) for one in seatings_of(rules) if "seats" in offered]
    defaults = (each.defaults(length) for each, length in product(seated or [rules], LENGTHS))
    return tuple(sorted({values[name] for values in defaults}))


@cache
def _has_one_length(rules: Rules, name: str, value: Value) -> bool:
    try:
        return len(set(rules.with_options({name: value}).goals.values())) == 1
    except OptionError:
        # It needs another option beside it, as `pairs` needs `seats`.
        return False
