"""An account has one email address, which is `User.email`.

Any number of accounts may have the same one. So no form tells who has an address, and giving
someone else's takes nothing from them.
"""

from contextlib import suppress

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import F, FilteredRelation, Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import limits
from accounts.models import User
from accounts.outbox.posting import post, sends_mail

#: Anyone can give an address to any number of accounts, and each would be one more mail.
MOST_UNCONFIRMED = 10


@transaction.atomic
def change_email(request: HttpRequest, account: User, email: str) -> None:
    """At once, and not when the new one is confirmed: the old one may be in other hands."""
    _replace_email(request, account, email)
    EmailAddress.objects.filter(user=account).exclude(email=email).delete()
    address, is_new = EmailAddress.objects.update_or_create(
        user=account, email=email, defaults={"primary": True}
    )
    if is_new:
        with suppress(limits.OverLimitError):
            ask_to_confirm(request, address)


@transaction.atomic
def remove_email(request: HttpRequest, account: User, email: str) -> None:
    if email.lower() == account.email.lower():
        _replace_email(request, account, "")
        EmailAddress.objects.filter(user=account).delete()


def address_to_confirm(account: User) -> EmailAddress | None:
    listed = EmailAddress.objects.filter(user=account, email__iexact=account.email)
    return listed.filter(verified=False).first() if sends_mail() else None


def ask_to_confirm(request: HttpRequest, address: EmailAddress) -> None:
    limits.spend(mail_unconfirmed=address.email.lower())
    address.send_confirmation(request)


def accounts_to_reset(email: str) -> list[User]:
    """All that have confirmed this address, and the first few that gave it and have not."""
    listing = FilteredRelation("emailaddress", condition=Q(emailaddress__email=email.lower()))
    accounts = (
        User.objects.filter(email__iexact=email, is_active=True)
        .annotate(listing=listing, is_confirmed=F("listing__verified"))
        .order_by(F("listing__pk").asc(nulls_first=True))
    )
    unconfirmed = accounts.filter(Q(is_confirmed=False) | Q(is_confirmed=None))
    return [*accounts.filter(is_confirmed=True), *unconfirmed[:MOST_UNCONFIRMED]]


def notify(account: User, subject: StrOrPromise, text: StrOrPromise, **values: str) -> None:
    """Tell the owner of a change to their account, in the transaction that makes it."""
    if not account.email:
        return
    address = account.email.lower()
    values["site_name"] = settings.SITE_NAME
    language = account.language or account.browser_language or settings.LANGUAGE_CODE
    with suppress(limits.OverLimitError), translation.override(language):
        if not EmailAddress.objects.filter(user=account, email=address, verified=True).exists():
            limits.spend(mail_unconfirmed=address)
        post(account, account.email, subject % values, text % values)


def tell_of_new_password(request: HttpRequest, account: User) -> None:
    notify(
        account,
        _("Your %(site_name)s password has changed"),
        _(
            "Your account %(name)s has a new password. If you did not choose it, reset it at "
            "once: %(link)s"
        ),
        name=account.username,
        link=request.build_absolute_uri(reverse("account_reset_password")),
    )


def _replace_email(request: HttpRequest, account: User, email: str) -> None:
    stored = User.objects.select_for_update(no_key=True).get(pk=account.pk)
    if stored.email.lower() != email:
        notify(
            stored,
            _("Your %(site_name)s email address has changed"),
            _(
                "Your account %(name)s at %(site)s no longer has this email address. If you did "
                "not make that change, someone else knows your password. Change it at once, or "
                "ask a moderator for a link to choose a new one."
            ),
            name=stored.username,
            site=request.get_host(),
        )
    User.objects.filter(pk=account.pk).update(email=email)
