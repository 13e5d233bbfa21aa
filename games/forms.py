"""The choices behind a new match."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.catalogue import CATALOGUE, game_choices
from games.catalogue.entry import LEVEL_NAMES, STYLE, Entry
from games.catalogue.seatings import Seating
from games.engine import OptionError, Rules
from games.engine.rules import LENGTHS
from games.option_fields import field_for
from games.services.starting import DEFAULT_LEVEL


class OptionsForm(forms.Form):
    """A field for each option of one game. One that is left blank is not chosen."""

    def __init__(self, entry: Entry | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if entry:
            for option, words in entry.options:
                self.fields[option.name] = field_for(entry, option, words)


class MatchForm(OptionsForm):
    """All but the game have defaults. The cleaned data holds the `rules`, with their options."""

    game = forms.ChoiceField(label=_("Game"), choices=game_choices)
    #: The options `seats` and `pairs` as one choice.
    players = forms.CharField(label=_("Players"), required=False)
    length = forms.CharField(label=_("Length"), required=False)
    level = forms.ChoiceField(label=_("Level"), choices=LEVEL_NAMES.items(), required=False)
    clock = forms.ChoiceField(
        label=_("Clock"), choices=[("on", _("On")), ("off", _("Off"))], required=False
    )

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.entry = CATALOGUE.get(data.get("game", ""))
        super().__init__(self.entry, data)

    @property
    def has_only_bad_rules(self) -> bool:
        """Whether changing its options would mend it."""
        return bool(self.errors) and self.errors.keys().isdisjoint(self.base_fields)

    def clean_players(self) -> Seating | None:
        if self.entry is None or not self.cleaned_data["players"]:
            return None
        by_key = {seating.key: seating for seating in self.entry.seatings}
        if self.cleaned_data["players"] not in by_key:
            raise forms.ValidationError(_("This game is not for that number of players."))
        return by_key[self.cleaned_data["players"]]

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
        seating = self.cleaned_data["players"]
        if seating and seating != self.entry.seating_in(chosen.get(STYLE, "")):
            chosen = seating.options | chosen
        try:
            self.cleaned_data["rules"] = self.entry.rules.with_options(chosen)
        except OptionError as error:
            raise forms.ValidationError(_refusal(self.entry, chosen, error.option)) from error


def _refusal(entry: Entry, chosen: Mapping[str, object], name: str) -> StrOrPromise:
    option = next((offered for offered in entry.rules.offered if offered.name == name), None)
    if option is None:
        return _("%(game)s has no option “%(option)s”.") % {"game": entry.name, "option": name}
    words = entry.option_words[name]
    if words.refusal:
        return words.refusal
    numbers = reversed(option.values) if isinstance(option.values, range) else ()
    most = next((n for n in numbers if _allows(entry.rules, {**chosen, name: n})), None)
    message = _("%(label)s (“%(option)s”) can’t go with the other rules that you chose.")
    if most:
        message = _(
            "%(label)s (“%(option)s”) can be %(most)d at most with the players and the other "
            "rules that you chose."
        )
    return message % {"label": words.label, "option": name, "most": most}


def _allows(rules: Rules, chosen: Mapping[str, object]) -> bool:
    try:
        rules.with_options(chosen)
    except OptionError:
        return False
    return True
