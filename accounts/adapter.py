from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.contrib.sites.requests import RequestSite
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts import passwords, recovery, tokens
from accounts.emails import tell_of_new_password
from accounts.limits import OverLimitError
from accounts.models import User
from accounts.outbox.posting import post


class AccountAdapter(DefaultAccountAdapter):
    def accounts_known_as(self, name: str) -> list[User]:
        return list(User.named(name).filter(is_active=True, is_guest=False))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        accounts = self.accounts_known_as(credentials["username"])
        return self._owner_of(credentials["password"], accounts)

    def reauthenticate(self, user: User, password: str) -> bool:
        if is_right := self._owner_of(password, [user]) is not None:
            passwords.note_typed(self.request)
        return is_right

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        """Where there is a second factor, the password can't stand in for it. Passkeys lead."""
        methods: list[dict[str, Any]] = super().get_reauthentication_methods(user)
        return [method for method in methods[::-1] if method["id"].startswith("mfa")] or methods

    def set_password(self, user: User, password: str) -> None:
        unchanged = User.objects.filter(pk=user.pk, password=user.password)
        user.set_password(password)
        with transaction.atomic():
            # Saving the whole row would undo a ban, a rename or a result that came meanwhile.
            if unchanged.update(password=user.password):
                recovery.end(user)
                tokens.end_all(user)
                tell_of_new_password(self.request, user)
                return
        # If the same form got there first, a second hash would end the session that it began.
        user.refresh_from_db(fields=["password"])
        if not user.check_password(password):
            self.set_password(user, password)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = RequestSite(self.request)
        site.name = settings.SITE_NAME
        mail = self.render_mail(template_prefix, email, context | {"current_site": site})
        post(context["user"], email, mail.subject, mail.body)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        with translation.override(user.language or translation.get_language()):
            super().send_password_reset_mail(user, email, context)

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def _owner_of(self, password: str, accounts: list[User]) -> User | None:
        try:
            return passwords.owner_of(password, accounts, self.request)
        except OverLimitError as over:
            message = _("Too many failed login attempts.")
            raise ValidationError(f"{message} {over.advice}", "too_many_login_attempts") from None


class SecondFactorAdapter(DefaultMFAAdapter):
    """A device lists the account by the site's name and the username, not by an address."""

    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That was not accepted. Try again."),
        "cannot_generate_recovery_codes": _("Add a passkey or an authenticator app first."),
    }

    def get_totp_issuer(self) -> str:
        # Apps take a colon for the end of the name, and a QR code has only so much room.
        return Truncator(settings.SITE_NAME.replace(":", "")).chars(60)

    def get_totp_label(self, user: User) -> str:
        return user.username

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": settings.SITE_NAME}

    def get_public_key_credential_user_entity(self, user: User) -> dict[str, Any]:
        return {**super().get_public_key_credential_user_entity(user), "name": user.username}

    def generate_authenticator_name(self, user: User, type: str) -> str:
        return str(_("Passkey"))
