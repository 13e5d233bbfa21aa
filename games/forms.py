"""The choices behind a new match."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.catalogue import CATALOGUE, game_choices
from games.catalogue.entry import LEVEL_NAMES, Entry, OptionWords
from games.engine import Option, OptionError
from games.engine.rules import LENGTHS
from games.services.starting import DEFAULT_LEVEL


class OptionsForm(forms.Form):
    """A field for each option of one game. One that is left blank is not chosen."""

    def __init__(self, entry: Entry | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for option, words in entry.options if entry else ():
            self.fields[option.name] = _field_for(option, words)


class MatchForm(OptionsForm):
    """All but the game have defaults. The cleaned data holds the `rules`, with their options."""

    game = forms.ChoiceField(label=_("Game"), choices=game_choices)
    length = forms.CharField(label=_("Length"), required=False)
    level = forms.ChoiceField(label=_("Level"), choices=LEVEL_NAMES.items(), required=False)
    clock = forms.ChoiceField(
        label=_("Clock"), choices=[("on", _("On")), ("off", _("Off"))], required=False
    )

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.entry = CATALOGUE.get(data.get("game", ""))
        super().__init__(self.entry, data)

    def clean_length(self) -> str:
        if self.entry is None or not self.entry.lengths:
            return ""
        length: str = self.cleaned_data["length"] or LENGTHS[0]
        if length not in self.entry.lengths:
            raise forms.ValidationError(_("Choose “quick” or “standard”."))
        return length

    def clean_level(self) -> str:
        level: str = self.cleaned_data["level"] or DEFAULT_LEVEL
        if self.entry and level not in self.entry.levels:
            raise forms.ValidationError(_("This game has no computer of that level."))
        return level

    def clean_clock(self) -> bool:
        return bool(self.cleaned_data["clock"] != "off")

    def clean(self) -> None:
        if self.entry is None or self.errors:
            return
        # Every game's, so that another game's option is refused rather than passed over.
        names = {option.name for entry in CATALOGUE.values() for option in entry.rules.offered}
        # A form may have a field of its own with the name of such an option.
        names -= self.base_fields.keys()
        given = {name: self.cleaned_data.get(name, self.data.get(name)) for name in sorted(names)}
        chosen = {name: value for name, value in given.items() if value not in (None, "")}
        for option, words in self.entry.options:
            if chosen.get(option.name) in words.targets:
                chosen.setdefault("target", words.targets[chosen[option.name]])
        try:
            self.cleaned_data["rules"] = self.entry.rules.with_options(chosen)
        except OptionError as error:
            raise forms.ValidationError(_refusal(self.entry, error.option)) from error


def _refusal(entry: Entry, option: str) -> str:
    if option not in (offered.name for offered in entry.rules.offered):
        return _("%(game)s has no option “%(option)s”.") % {"game": entry.name, "option": option}
    message = _("%(label)s (“%(option)s”) can’t go with the other rules that you chose.")
    return message % {"label": entry.option_words[option].label, "option": option}


def _field_for(option: Option, words: OptionWords) -> forms.Field:
    usual = _("As usual")
    if isinstance(option.values, range):
        return forms.IntegerField(
            label=words.label,
            min_value=option.values[0],
            max_value=option.values[-1],
            required=False,
            widget=forms.NumberInput({"placeholder": usual}),
        )
    by_text = {str(value).lower(): value for value in option.values}
    return forms.TypedChoiceField(
        label=words.label,
        choices=[("", usual), *((text, words.values[value]) for text, value in by_text.items())],
        coerce=by_text.get,
        required=False,
        widget=forms.Select({"data-targets": json.dumps(words.targets)} if words.targets else None),
    )
