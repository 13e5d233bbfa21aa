"""Browsers that have signed in to an account, whose tries at its password are counted apart.

Each keeps a signed cookie with a random id and the accounts that it has signed in to. The cookie
signs nobody in, so it outlasts signing out and changes of password.
"""

import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from allauth.account.signals import password_reset
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from accounts.models import User

COOKIE = "known_browser"
KEPT_FOR = timedelta(days=365)
#: Enough for a club's shared computer, in well under a kilobyte.
MOST_ACCOUNTS = 100


def known_as(request: HttpRequest, account: User) -> str | None:
    """What tells this browser from the account's others, or None for a stranger's."""
    if request.user == account:
        return request.session.session_key
    browser, *accounts = _read_cookie(request)
    return browser if str(account.pk) in accounts else None


@receiver([user_logged_in, user_logged_out, password_reset])
def note_account(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    """Signing out counts too, since a session can outlast the cookie."""
    if user:
        vars(request)["proven_account"] = str(user.pk)


def remember_browsers(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if account := getattr(request, "proven_account", None):
            browser, *earlier = _read_cookie(request)
            accounts = [*dict.fromkeys([account, *earlier])][:MOST_ACCOUNTS]
            response.set_signed_cookie(
                COOKIE,
                ".".join([browser, *accounts]),
                max_age=KEPT_FOR,
                path="/accounts/",
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def _read_cookie(request: HttpRequest) -> list[str]:
    return (request.get_signed_cookie(COOKIE, None) or secrets.token_hex(8)).split(".")
