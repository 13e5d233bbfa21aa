from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import GAMES
from games.services.starting import DEFAULT_LEVEL
from games.titles import GAME_CHOICES, LEVEL_NAMES

DEFAULT_LENGTH = "quick"


class MatchForm(forms.Form):
    """The choices behind a new match. All but the game have defaults."""

    game = forms.ChoiceField(label=_("Game"), choices=GAME_CHOICES)
    length = forms.CharField(label=_("Length"), required=False)
    level = forms.ChoiceField(label=_("Level"), choices=LEVEL_NAMES.items(), required=False)
    clock = forms.ChoiceField(
        label=_("Clock"), choices=[("on", _("On")), ("off", _("Off"))], required=False
    )

    def clean_length(self) -> str:
        rules = GAMES.get(self.cleaned_data.get("game", ""))
        if rules is None or not rules.goals:
            return ""
        length: str = self.cleaned_data["length"] or DEFAULT_LENGTH
        if length not in rules.goals:
            raise forms.ValidationError(_("Choose “quick” or “standard”."))
        return length

    def clean_level(self) -> Any:
        return self.cleaned_data["level"] or DEFAULT_LEVEL

    def clean_clock(self) -> bool:
        return bool(self.cleaned_data["clock"] != "off")
