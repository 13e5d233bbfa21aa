from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import usernames
from accounts.models import User
from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.times import ban_length
from dominoes_site.moderation.forms import ProseField
from dominoes_site.moderation.models import Report
from lobby.tournaments.forms import TitleField

FOR_GOOD = "forever"


class ReasonForm(forms.Form):
    reason = ProseField(label=_("Reason"), help_text=_("For the log."), max_length=500)


class ShownBanField(forms.CharField):
    """Sends back which ban the page showed, even when it shows the form for a second time."""

    widget = forms.HiddenInput

    def bound_data(self, data: Any, initial: Any) -> Any:
        return initial


class StandingForm(ReasonForm):
    """Shows the ban in force, so that nobody ends one that they have not seen."""

    shown_ban = ShownBanField(required=False)

    def __init__(self, data: QueryDict | None, player: User) -> None:
        super().__init__(data, initial={"shown_ban": actions.ban_mark(player)})
        self.player = player

    @property
    def ban_in_force(self) -> str:
        if not self.player.is_banned(timezone.now()):
            return ""
        return _("%(name)s is banned %(length)s. Reason: %(reason)s") % {
            "name": self.player,
            "length": ban_length(self.player.banned_until),
            "reason": self.player.ban_reason,
        }

    @property
    def ban_seen(self) -> str:
        return str(self.cleaned_data["shown_ban"] or actions.ban_mark(self.player))


class BanForm(StandingForm):
    days = forms.ChoiceField(
        label=_("Length"),
        choices=[
            ("1", _("A day")),
            ("3", _("Three days")),
            ("7", _("A week")),
            ("30", _("30 days")),
            ("365", _("A year")),
            (FOR_GOOD, _("For good")),
        ],
    )
    reason = ProseField(
        label=_("Reason"),
        help_text=_("The player reads this, so don't say who reported them."),
        max_length=500,
    )
    shorten = forms.BooleanField(
        label=_("Replace the ban in force, even if this one ends sooner"),
        label_suffix="",
        required=False,
    )
    field_order = ["days", "shorten", "reason"]

    def __init__(self, data: QueryDict | None, player: User) -> None:
        super().__init__(data, player)
        if not self.ban_in_force:
            del self.fields["shorten"]

    def ban(self, decision: actions.Decision, report: Report | None = None) -> None:
        days = self.cleaned_data["days"]
        until = None if days == FOR_GOOD else decision.at + timedelta(days=int(days))
        shortens = self.ban_seen if self.cleaned_data.get("shorten") else None
        actions.ban(self.player, until, decision, report, shortens=shortens)


class RenameForm(ReasonForm):
    username = forms.CharField(
        label=_("New username"), max_length=usernames.MAX_LENGTH, validators=usernames.SPELLING
    )
    field_order = ["username", "reason"]

    def __init__(self, data: QueryDict | None, player: User) -> None:
        super().__init__(data)
        self.player = player

    def clean_username(self) -> str:
        """A name that is kept from everyone else may go back to the player who had it."""
        name: str = self.cleaned_data["username"]
        if not self.player.actions_received.filter(old_name__iexact=name).exists():
            usernames.validate_not_reserved(name)
        return name


class RetitleForm(ReasonForm):
    name = TitleField()
    field_order = ["name", "reason"]


class VoidPairForm(ReasonForm):
    def __init__(self, data: QueryDict | None, matches: int, quick_forfeits: int) -> None:
        super().__init__(data)
        choices = {
            "quick": _("Only the quick forfeits (%(count)d)") % {"count": quick_forfeits},
            "all": _("All of them (%(count)d)") % {"count": matches},
        }
        self.fields["which"] = forms.ChoiceField(
            label=_("Which matches"), choices=choices, widget=forms.RadioSelect
        )
        self.order_fields(["which", "reason"])

    @property
    def only_quick_forfeits(self) -> bool:
        return bool(self.cleaned_data["which"] == "quick")
