"""An account has one email address, which is `User.email`."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class ChangeEmailForm(forms.Form):
    email = forms.EmailField(
        label=_("New email address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )

    def __init__(self, user: User, **options: Any) -> None:
        super().__init__(**options)
        self.user = user

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        # Its reset links would go to the other account alone.
        if EmailAddress.objects.filter(email=email, verified=True).exclude(user=self.user).exists():
            raise get_adapter().validation_error("email_taken")
        return email


@transaction.atomic
def change_email(account: User, email: str) -> EmailAddress:
    """At once, and not when the new one is confirmed: the old one may be in other hands."""
    User.objects.filter(pk=account.pk).update(email=email)
    EmailAddress.objects.filter(user=account).exclude(email=email).delete()
    address, _made = EmailAddress.objects.update_or_create(
        user=account, email=email, defaults={"primary": True}
    )
    return address
