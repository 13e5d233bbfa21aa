import secrets
import unicodedata
from collections.abc import Callable
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.core import context
from allauth.mfa.base.forms import AuthenticateForm, ReauthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.webauthn.forms import AddWebAuthnForm
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import emails, invitations, limits
from accounts.models import User


class SignupForm(allauth.SignupForm):
    def save(self, request: HttpRequest) -> User:
        # Hashing is slow, so it comes before the transaction, which on SQLite holds up every move.
        account: User = get_adapter().save_user(request, User(), self, commit=False)
        with transaction.atomic():
            account.save()
            if settings.MEMBERS_ONLY:
                invitations.spend(request, account, timezone.now())
            if account.email:
                emails.change_email(request, account, account.email)
        return account


class ChangePasswordForm(allauth.ChangePasswordForm):
    def clean_oldpassword(self) -> str:
        """Through the adapter, so that a wrong one is counted like any other."""
        password: str = self.cleaned_data["oldpassword"]
        if not get_adapter().reauthenticate(self.user, password):
            raise get_adapter().validation_error("enter_current_password")
        return password


class ResetPasswordForm(allauth.ResetPasswordForm):
    def clean_email(self) -> str:
        """allauth's would pass over an account once another has confirmed the same address."""
        email: str = self.cleaned_data["email"].lower()
        self.users = emails.accounts_to_reset(email)
        return email


class ChangeEmailForm(allauth.ReauthenticateForm):
    email = forms.EmailField(
        label=_("New email address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class RemoveEmailForm(allauth.ReauthenticateForm):
    """It names the address, so that a page left open can't remove a newer one."""

    email = forms.CharField(label=_("Email address"), widget=forms.HiddenInput)
    field_order = ["email", "password"]

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        initial = {"email": user.email}
        super().__init__(*args, user=user, auto_id="remove_%s", initial=initial, **options)


class SecretForm(allauth.ReauthenticateForm):
    """Asks for a new secret. Its seed gives the same one if the form is sent twice."""

    seed = forms.CharField(required=False, initial=secrets.token_hex, widget=forms.HiddenInput)

    def clean_seed(self) -> str:
        return self.cleaned_data["seed"] or secrets.token_hex()


class MakeCodeForm(SecretForm):
    """It says which code it replaces, so that a page left open can't end a newer one."""

    replaces = forms.DateTimeField(required=False, widget=forms.HiddenInput)


class MakeTokenForm(SecretForm):
    name = forms.CharField(
        label=_("What it is for"),
        max_length=40,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    field_order = ["name", "password"]

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split()) or str(_("A program"))


class UseCodeForm(allauth.ResetPasswordKeyForm):
    code = forms.CharField(
        label=_("Recovery code"),
        max_length=100,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    field_order = ["code", "password1", "password2"]


class CodeField(forms.CharField):
    def __init__(self) -> None:
        attrs = {"autocomplete": "one-time-code", "inputmode": "numeric"}
        super().__init__(label=_("Code"), max_length=50, widget=forms.TextInput(attrs))

    def to_python(self, value: Any) -> str:
        """Some keyboards type digits of full width."""
        return unicodedata.normalize("NFKC", super().to_python(value) or "")


class SignInCodeForm(AuthenticateForm):
    code = CodeField()

    def clean_code(self) -> str:
        return _counting_wrong_codes(self.user, super().clean_code)


class ConfirmCodeForm(ReauthenticateForm):
    code = CodeField()

    def clean_code(self) -> str:
        return _counting_wrong_codes(self.user, super().clean_code)


def _counting_wrong_codes(account: User, check: Callable[[], str]) -> str:
    """With the hash, so that a new password ends a lockout by whoever had stolen the old one."""
    try:
        receipt = limits.spend(wrong_code=(account.pk, account.password))
    except limits.OverLimitError as over:
        raise forms.ValidationError(f"{_('Too many wrong codes.')} {over.advice}") from None
    code = check()
    limits.refund(receipt)
    return code


class AddAppForm(ActivateTOTPForm):
    """It keeps its secret, since a phone may reload the page while its owner is in the app."""

    SESSION_KEY = "app_secret"
    code = CodeField()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.secret: str = context.request.session.setdefault(self.SESSION_KEY, self.secret)


class AddPasskeyForm(AddWebAuthnForm):
    name = forms.CharField(label=_("A name to know it by"), max_length=50, required=False)
    passwordless = forms.BooleanField(
        label=_("Let it sign me in without my password"), initial=True, required=False
    )
