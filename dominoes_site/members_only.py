"""With `DOMINOES_MEMBERS_ONLY`, every page and socket needs a member, unless it is in `OPEN`.

A member is an account that is not banned.
"""

from collections.abc import Callable
from typing import Any

from channels.sessions import CookieMiddleware
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import bearer
from accounts.bans import ban_notice
from accounts.guests import player_of_session
from accounts.models import User
from dominoes_site.web.middleware import Application, Scope
from games.realtime.threads import in_thread
from games.sockets.base import SIGNED_OUT, token_of
from games.sockets.pulse import RESTARTING

#: The names of the routes that a stranger may use. None shows a player, a match or a ladder.
OPEN = {
    # Ways in.
    "invitation",
    "account_signup",
    "account_login",
    "mfa_authenticate",
    "mfa_login_webauthn",
    "account_inactive",
    "account_confirm_email",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "recover",
    # To be read before signing up.
    "privacy",
    # These end a session, and must still answer a second tap.
    "account_logout",
    "account_change_password",
    "close_account",
    # A mailbox posts here.
    "notifications:stop_mail",
    # What those pages need, and what browsers fetch with no cookie.
    "set_language",
    "javascript-catalog",
    "manifest",
    "offline",
    "service_worker",
    "favicon",
    "robots",
}
#: Besides those, for someone who is banned.
OPEN_TO_ACCOUNTS = {"download_data"}


def context(request: HttpRequest) -> dict[str, object]:
    def is_shut_out() -> bool:
        # A request that failed before its session was read still gets an error page.
        return settings.MEMBERS_ONLY and not _is_member(getattr(request, "user", None))

    return {"members_only": settings.MEMBERS_ONLY, "is_shut_out": is_shut_out}


class PageGate(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_: Any
    ) -> HttpResponse | None:
        if not _is_closed(request) or _is_member(request.user):
            return None
        assert request.resolver_match
        if request.user.is_authenticated and request.resolver_match.view_name in OPEN_TO_ACCOUNTS:
            return None
        refusal = _refusal(request)
        add_never_cache_headers(refusal)
        return refusal

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if _is_closed(request):
            # The API and the widget would let a shared cache pass a member's answer on.
            patch_cache_control(response, private=True)
        return response


def _is_closed(request: HttpRequest) -> bool:
    route = request.resolver_match
    return bool(settings.MEMBERS_ONLY and route and route.view_name not in OPEN)


def _is_member(visitor: object) -> bool:
    return isinstance(visitor, User) and visitor.may_play(timezone.now())


def _refusal(request: HttpRequest) -> HttpResponse:
    ban = ban_notice(request.user, timezone.now()) if isinstance(request.user, User) else None
    if request.path.startswith("/api/"):
        if ban:
            return bearer.refusal(403, "permission_denied", ban)
        message = _("This site is for its members. Sign in first.")
        return bearer.refusal(403, "not_authenticated", message)
    if "HX-Request" in request.headers:
        # Or a whole page would be put inside a part of the page that asked.
        return HttpResponse(status=403, headers={"HX-Refresh": "true"})
    if ban:
        return render(request, "club/banned.html", status=403)
    if request.method not in ("GET", "HEAD"):
        # A form's address is no page to come back to.
        return redirect_to_login("/")
    if request.path == "/":
        return render(request, "club/door.html")
    return redirect_to_login(request.get_full_path())


def socket_gate(inner: Application) -> Application:
    """Any socket but a member's is closed as one that has signed out, at which a page reloads."""

    async def gate(scope: Scope, receive: Any, send: Any) -> None:
        key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        # Every socket refuses a bad token itself, and says why.
        has_token = token_of(scope) is not None
        try:
            is_let_in = has_token or (key and _is_member(await in_thread(player_of_session, key)))
            code = None if is_let_in else SIGNED_OUT
        except DatabaseError:
            code = RESTARTING
        if code is None:
            await inner(scope, receive, send)
        else:
            await receive()
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": code})

    return CookieMiddleware(gate) if settings.MEMBERS_ONLY else inner
