"""Recovery codes, with which a forgotten password can be replaced without any mail.

A code has 100 bits, so it needs no name beside it, and a quick hash is enough to keep it secret.
Any new password ends it, since whoever knew the old password could have made it.
"""

import unicodedata
from base64 import b32encode
from datetime import datetime
from hashlib import sha256
from textwrap import wrap
from typing import Any

from allauth.account.signals import password_changed
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import emails, tokens
from accounts.models import RecoveryCode, User
from accounts.outbox.posting import sends_mail

LENGTH, GROUP = 20, 4
#: Crockford's base 32, which has none of the letters that are taken for digits.
_AS_WRITTEN = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789ABCDEFGHJKMNPQRSTVWXYZ")
_AS_MEANT = str.maketrans("OIL", "011")


def made_at(account: User) -> datetime | None:
    return RecoveryCode.objects.filter(user=account).values_list("created_at", flat=True).first()


def code_from(seed: str, account: User) -> str:
    """The same for the same seed, so that a form which is sent twice shows one code."""
    secret = salted_hmac(__name__, repr([account.pk, account.password, seed]), algorithm="sha256")
    letters = b32encode(secret.digest()).decode()[:LENGTH].translate(_AS_WRITTEN)
    return "-".join(wrap(letters, GROUP))


def owner_of(code: str) -> User | None:
    found = RecoveryCode.objects.filter(digest=_digest(code), user__is_active=True).first()
    return found.user if found else None


@transaction.atomic
def keep(
    request: HttpRequest, account: User, code: str, replaced: datetime | None, now: datetime
) -> bool:
    """Make this the account's code, unless the one that it has is not the one to be `replaced`."""
    stored = User.objects.select_for_update(no_key=True).get(pk=account.pk)
    if stored.password != account.password or made_at(account) != replaced:
        return False
    fields = {"digest": _digest(code), "created_at": now}
    RecoveryCode.objects.update_or_create(user=account, defaults=fields)
    emails.notify(
        stored,
        _("Your %(site_name)s account has a new recovery code"),
        _(
            "A recovery code was made for your account %(name)s at %(site)s. If you did not make "
            "it, someone else knows your password. Change it at once, which also ends the code."
        ),
        name=stored.username,
        site=request.get_host(),
    )
    return True


def use(request: HttpRequest, account: User, code: str, password: str) -> bool:
    """Give the account this password, unless the code has been used or replaced meanwhile."""
    # Hashing is slow, so it comes before the transaction, which on SQLite holds up every move.
    hashed = make_password(password)
    with transaction.atomic():
        stored = User.objects.select_for_update(no_key=True).get(pk=account.pk)
        if owner_of(code) != stored:
            return False
        User.objects.filter(pk=account.pk).update(password=hashed)
        end(account)
        tokens.end_all(account)
        emails.tell_of_new_password(request, stored)
    return True


def end(account: User) -> None:
    RecoveryCode.objects.filter(user=account).delete()


@receiver([user_logged_in, password_changed])
def offer(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A line on the next page, for someone whom a forgotten password would lock out."""
    if (user.email and sends_mail()) or made_at(user):
        return
    text = _(
        'In case you forget your password, <a href="{link}">get a recovery code</a>, now or later '
        "in Settings."
    )
    line = format_html("<span>{}</span>", format_html(str(text), link=reverse("recovery_code")))
    messages.info(request, line, fail_silently=True)


def _digest(code: str) -> str:
    """Of a code however it was typed: in any case, and with anything between its characters."""
    typed = unicodedata.normalize("NFKC", code).upper().translate(_AS_MEANT)
    return sha256("".join(filter(str.isalnum, typed)).encode()).hexdigest()
