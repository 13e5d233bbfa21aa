"""A request's language: its address's, or else the account's, the cookie's or the browser's."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.models import User

View = TypeVar("View", bound=Callable[..., Any])

PARAMETER = "lang"
REMEMBERED_SECONDS = 365 * 24 * 60 * 60


def language_in_address(view: View) -> View:
    """`?lang=es` fixes this view's language, whoever asks. It is not remembered."""
    vars(view)["language_in_address"] = True
    return view


def impersonal(view: View) -> View:
    """No cookie or account is looked at, so any cache may share what this view answers."""
    vars(view)["is_impersonal"] = True
    return view


def is_offered(language: str | None) -> bool:
    return language in dict(settings.LANGUAGES)


def in_language(path: str, language: str) -> str:
    return f"{path}?{PARAMETER}={language}"


def browsers_language(request: HttpRequest) -> str:
    without_cookies = HttpRequest()
    without_cookies.META = request.META
    return translation.get_language_from_request(without_cookies)


def remember(response: HttpResponseBase, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=REMEMBERED_SECONDS,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


class LanguageMiddleware(LocaleMiddleware):
    """Django's own choice, by cookie or browser, stands for an error that comes before a view."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> None:
        asked = request.GET.get(PARAMETER) if hasattr(view, "language_in_address") else None
        if asked and is_offered(asked):
            translation.activate(asked)
        elif hasattr(view, "is_impersonal"):
            translation.activate(browsers_language(request))
        elif request.resolver_match and request.resolver_match.app_name == "admin":
            translation.activate(settings.LANGUAGE_CODE)
        else:
            user = request.user
            if isinstance(user, User) and is_offered(user.language):
                translation.activate(user.language)
            vars(request)["has_own_language"] = True
        request.LANGUAGE_CODE = translation.get_language()

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if hasattr(request, "has_own_language"):
            patch_vary_headers(response, ["Cookie"])
            kept = getattr(request.user, "language", "")
            # Sockets go by the cookie, so it follows a choice that was made on another device.
            if is_offered(kept) and kept != request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME):
                remember(response, kept)
        return super().process_response(request, response)


@receiver(user_logged_in)
def settle_language(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """An account keeps its choice. One that has none takes the choice made in this browser."""
    picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if is_offered(user.language):
        translation.activate(user.language)
    elif is_offered(picked):
        user.language = picked
    user.browser_language = browsers_language(request)
    user.save(update_fields=["language", "browser_language"])
