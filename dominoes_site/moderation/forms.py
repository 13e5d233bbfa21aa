from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from dominoes_site.moderation.models import Report


class ProseField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 4})

    def to_python(self, value: Any) -> str:
        # Browsers count a line break as one character against `maxlength`, but send two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    category = forms.ChoiceField(
        label=_("What is wrong?"), choices=Report.Category.choices, widget=forms.RadioSelect
    )
    text = ProseField(
        label=_("What happened?"),
        help_text=_("Only moderators read this. The player is never told who reported them."),
        max_length=2000,
        required=False,
    )
    block = forms.BooleanField(
        label=_("Also block them, so that we are never paired again"), required=False
    )

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if not text and self.cleaned_data.get("category") == Report.Category.OTHER:
            raise forms.ValidationError(_("Please say what happened."))
        return text
