from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import guest_names
from games.catalogue import CATALOGUE, game_choices
from games.catalogue.entry import LEVEL_NAMES
from games.engine.rules import LENGTHS
from games.forms import MatchForm
from games.models import TURN_SECONDS
from lobby.models import Queue
from lobby.services.joining import Setup

ANY_LENGTH = "any"


class NameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label=_("Name"), required=False)

    def clean(self, value: object) -> str:
        return guest_names.cleaned(super().clean(value))


class FindForm(forms.Form):
    """The games that someone would play at a public table, which takes no options."""

    game = forms.MultipleChoiceField(
        label=_("Game"),
        choices=game_choices,
        error_messages={"required": _("Choose at least one game.")},
    )
    #: The length that home's form starts on, for practice. To leave it there is to choose none.
    preset = forms.CharField(label=_("Length"), required=False)
    length = forms.CharField(label=_("Length"), required=False)

    def clean_game(self) -> list[str]:
        return list(dict.fromkeys(self.cleaned_data["game"]))

    def clean_length(self) -> str:
        games = self.cleaned_data.get("game", [])
        length: str = self.cleaned_data["length"] or (ANY_LENGTH if games[1:] else LENGTHS[0])
        if length == self.cleaned_data.get("preset"):
            return ANY_LENGTH
        offered = (CATALOGUE[game].lengths for game in games)
        if length != ANY_LENGTH and any(each and length not in each for each in offered):
            raise forms.ValidationError(_("Choose “any”, “quick” or “standard”."))
        return length

    @property
    def queues(self) -> list[Queue]:
        return [
            Queue(game, length)
            for game in self.cleaned_data["game"]
            for length in CATALOGUE[game].lengths or [""]
            if not length or self.cleaned_data["length"] in (length, ANY_LENGTH)
        ]


class FlagField(forms.Field):
    """Unlike a checkbox's field, it does not take a slip for a yes."""

    MEANINGS = {"true": True, "on": True, "1": True, "false": False, "0": False, "": False}

    def clean(self, value: object) -> bool:
        text = str(value or "").strip().lower()
        if text not in self.MEANINGS:
            raise forms.ValidationError(_("Choose “true” or “false”."))
        return self.MEANINGS[text]


class SetupForm(MatchForm):
    """A private table's game, rules and clock."""

    clock = forms.ChoiceField(
        label=_("Clock"),
        choices=[(text, text) for text in ("off", *map(str, TURN_SECONDS))],
        error_messages={"invalid_choice": _("Choose 15, 30 or 60 seconds, or “off”.")},
        required=False,
    )

    @property
    def setup(self) -> Setup:
        text = self.data.get("clock", "")
        seconds = int(text) if text.isdigit() else TURN_SECONDS[0]
        choices = self.cleaned_data
        return Setup(choices["rules"], choices["length"], seconds if choices["clock"] else None)


class ChallengeForm(SetupForm):
    rated = FlagField(label=_("Rated"))

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        rules, _length, turn_seconds = self.setup
        can_be_rated = rules.can_be_rated and turn_seconds == TURN_SECONDS[0]
        if rules.seats != 2:
            self.add_error("game", _("A challenge is to a game for two."))
        elif self.cleaned_data["rated"] and not can_be_rated:
            message = _("That needs a rated game, no house rules and 15 seconds a turn.")
            self.add_error("rated", message)


class ListingForm(forms.Form):
    listed = FlagField(label=_("Listed"))


class InviteForm(SetupForm, ListingForm):
    name = NameField()
    start = forms.ChoiceField(
        label=_("Start"), choices=[("host", "host"), ("group", "group")], required=False
    )

    @property
    def waits_for_host(self) -> bool:
        """With `group`, only if there are more than two seats for the host to arrange."""
        start = self.cleaned_data["start"]
        return bool(start == "host" or (start == "group" and self.setup.rules.seats > 2))


class NameForm(forms.Form):
    name = NameField()


class JoinForm(NameForm):
    seat = forms.IntegerField(label=_("Seat"), min_value=0, required=False)


class SeatForm(forms.Form):
    """One thing to do with a seat: give it a `level`, `swap` it, or else empty it of a `player`."""

    level = forms.ChoiceField(label=_("Level"), choices=LEVEL_NAMES.items(), required=False)
    swap = forms.IntegerField(label=_("Seat"), required=False)
    sitter = forms.CharField(label=_("Player"), required=False)
    player = forms.IntegerField(label=_("Player"), min_value=1, max_value=2**62, required=False)

    def clean_sitter(self) -> str:
        sitter: str = self.cleaned_data["sitter"]
        if self.cleaned_data.get("swap") is not None and not sitter:
            raise forms.ValidationError(_("A swap must say who is in the seat."))
        return sitter
