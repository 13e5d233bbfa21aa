from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts import typed_names
from accounts.blocks import any_block_among
from accounts.models import User
from games.catalogue import CATALOGUE
from games.catalogue.entry import Entry
from games.models import Ruling
from lobby.forms import NameForm, SetupForm
from lobby.tournaments import queries
from lobby.tournaments.models import FEWEST_SIDES, LONGEST_NAME, MOST_ROUNDS, MOST_SIDES
from lobby.tournaments.planning import suggested_rounds
from lobby.tournaments.services.organising import POINTS
from lobby.tournaments.swiss.standings import agree

USUAL_ROUNDS = 4
FURTHEST_START = timedelta(days=365)
HIGHEST_SCORE = 9999


def tournament_entries() -> list[Entry]:
    """The games of one side against another."""
    return [entry for entry in CATALOGUE.values() if len(entry.rules.sides) == 2]


def _round_choices() -> list[tuple[int, str]]:
    choices = []
    for count in range(1, MOST_ROUNDS + 1):
        suited = [n for n in range(FEWEST_SIDES, MOST_SIDES + 1) if suggested_rounds(n) == count]
        if suited:
            text = gettext("%(count)d, suggested for %(fewest)d to %(most)d sides")
            label = text % {"count": count, "fewest": suited[0], "most": suited[-1]}
        else:
            label = str(count)
        choices.append((count, label))
    return choices


class TitleField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label=_("Name"), max_length=LONGEST_NAME)

    def to_python(self, value: object) -> str:
        name = typed_names.tidied(super().to_python(value) or "")
        if typed_names.hides_something(name):
            raise forms.ValidationError(_("Use a name with nothing hidden in it."))
        return name


class RoundsField(forms.IntegerField):
    def __init__(self, *, required: bool) -> None:
        super().__init__(
            label=pgettext_lazy("of a tournament", "Rounds"),
            min_value=1,
            max_value=MOST_ROUNDS,
            required=required,
            widget=forms.Select(choices=_round_choices),  # type: ignore[arg-type]
        )


class PlanForm(SetupForm):
    """All that decides how long a tournament takes."""

    rounds = RoundsField(required=False)

    def clean_game(self) -> str:
        if self.entry not in tournament_entries():
            raise forms.ValidationError(_("A tournament needs a game between two sides."))
        return str(self.cleaned_data["game"])

    def clean_clock(self) -> bool:
        if not super().clean_clock():
            raise forms.ValidationError(_("A tournament needs a clock: 15, 30 or 60 seconds."))
        return True

    def clean_rounds(self) -> int:
        return int(self.cleaned_data["rounds"] or USUAL_ROUNDS)

    def clean(self) -> None:
        super().clean()
        if "rules" in self.cleaned_data and len(self.cleaned_data["rules"].sides) != 2:
            self.add_error("players", _("A tournament needs a game between two sides."))


class StartTimeForm(forms.Form):
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    #: The minutes by which the zone of `starts_at` is ahead of UTC, as the browser knows them.
    utc_offset = forms.IntegerField(
        label=_("Time zone"), min_value=-24 * 60, max_value=24 * 60, required=False
    )
    field_order = ["utc_offset"]

    def clean_starts_at(self) -> datetime | None:
        typed: datetime | None = self.cleaned_data["starts_at"]
        if typed is None:
            return None
        offset = timedelta(minutes=self.cleaned_data.get("utc_offset") or 0)
        if not timedelta() < typed - timezone.now() - offset <= FURTHEST_START:
            raise forms.ValidationError(_("Choose a time in the coming year."))
        return typed - offset


class TournamentForm(PlanForm, StartTimeForm):
    name = TitleField()
    listed = forms.BooleanField(label=_("List it in the lobby"), required=False)
    field_order = ["name", "utc_offset"]

    def clean_name(self) -> str:
        if queries.bars_on(self.cleaned_data["name"]):
            raise forms.ValidationError(_("A moderator took that name away. Choose another."))
        return str(self.cleaned_data["name"])


class EnterForm(NameForm):
    partner = forms.CharField(label=_("Partner"), required=False)


class RoundsForm(forms.Form):
    rounds = RoundsField(required=True)


class StartForm(forms.Form):
    round = forms.IntegerField(label=pgettext_lazy("of a tournament", "Round"), required=False)


class ResultForm(forms.Form):
    result = forms.ChoiceField(label=_("Result"), widget=forms.RadioSelect)
    first_score = forms.IntegerField(min_value=0, max_value=HIGHEST_SCORE, required=False)
    second_score = forms.IntegerField(min_value=0, max_value=HIGHEST_SCORE, required=False)

    def __init__(
        self, data: Mapping[str, Any] | None, names: list[str], initial: dict[str, Any]
    ) -> None:
        super().__init__(data, initial=initial)
        wins = [gettext("A win for %(side)s") % {"side": name} for name in names]
        labels = [*wins, gettext("A draw"), gettext("No points for either")]
        self.fields["result"].choices = list(zip(POINTS, labels, strict=True))  # type: ignore[attr-defined]
        for field, name in zip(("first_score", "second_score"), names, strict=True):
            self.fields[field].label = gettext("Score of %(side)s") % {"side": name}

    def clean(self) -> None:
        """The score that it had may be left as it is, and is dropped if it no longer fits."""
        is_untouched = {"first_score", "second_score"}.isdisjoint(self.changed_data)
        if not (self.errors or is_untouched or agree(POINTS[self.ruling], self.scores)):
            raise forms.ValidationError(
                _("Only a winner can have the higher score. Change the scores, or empty both.")
            )

    @property
    def ruling(self) -> Ruling:
        return Ruling(self.cleaned_data["result"])

    @property
    def scores(self) -> list[int]:
        return [self.cleaned_data[field] or 0 for field in ("first_score", "second_score")]


class DeputyForm(forms.Form):
    deputy = forms.CharField(
        label=_("Deputy’s username"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off", "required": True}),
    )

    def __init__(self, data: Mapping[str, Any] | None, organiser: User) -> None:
        super().__init__(data)
        self.organiser = organiser

    def clean_deputy(self) -> User | None:
        if not (name := self.cleaned_data["deputy"]):
            return None
        deputy = User.named(name.removeprefix("@")).filter(is_guest=False).first()
        if deputy == self.organiser:
            raise forms.ValidationError(_("Name someone other than yourself."))
        # One answer for all, so that nobody learns of a block from it.
        if not (deputy and deputy.may_play(timezone.now())) or any_block_among(
            [deputy, self.organiser]
        ):
            raise forms.ValidationError(_("No account with that name can be your deputy."))
        return deputy


class MergeForm(forms.Form):
    """Each choice is a line of a season's standings, but any of its entries will do."""

    one = forms.IntegerField(label=_("Player"), min_value=1, widget=forms.Select)
    other = forms.IntegerField(label=_("Is the same person as"), min_value=1, widget=forms.Select)

    def offer(self, choices: list[tuple[int, str]]) -> None:
        for field in self.fields.values():
            field.widget.choices = [("", ""), *choices]
