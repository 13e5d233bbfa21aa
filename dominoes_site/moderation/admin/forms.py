from datetime import datetime, timedelta

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import usernames
from dominoes_site.moderation.forms import ProseField

FOR_GOOD = "forever"


class ReasonForm(forms.Form):
    reason = ProseField(label=_("Reason"), help_text=_("For the log."), max_length=500)


class BanForm(ReasonForm):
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
    field_order = ["days", "reason"]

    def until(self, now: datetime) -> datetime | None:
        days = self.cleaned_data["days"]
        return None if days == FOR_GOOD else now + timedelta(days=int(days))


class RenameForm(ReasonForm):
    username = forms.CharField(
        label=_("New username"), max_length=usernames.MAX_LENGTH, validators=usernames.VALIDATORS
    )
    field_order = ["username", "reason"]
