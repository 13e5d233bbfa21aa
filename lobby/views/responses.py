"""The replies that the views of tables and tournaments share."""

from collections.abc import Callable

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from accounts import bearer
from games.models import GameChoice, Match
from games.views.responses import bad_choices
from lobby.services.seating import LobbyError


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def to_match(request: HttpRequest, match: Match) -> HttpResponse:
    """As a whole page, even if htmx asked for a part of one."""
    url = match.get_absolute_url()
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def back_to_next(request: HttpRequest, otherwise: str = "home") -> HttpResponse:
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours and back.isprintable() else otherwise)


def refuse(request: HttpRequest, message: str, back: str) -> HttpResponse:
    """A program has no page to read the message on."""
    if bearer.has_token(request):
        return bearer.refusal(409, "refused", message)
    messages.error(request, message)
    return redirect(back)


def go_to(
    request: HttpRequest,
    action: Callable[[], GameChoice],
    on_error: str = "lobby:index",
    anchor: str = "",
) -> HttpResponse:
    """Go where the action leads, or else back with its refusal."""
    try:
        outcome = action()
    except LobbyError as error:
        return refuse(request, str(error), on_error)
    if isinstance(outcome, Match):
        return to_match(request, outcome)
    return redirect(outcome.get_absolute_url() + anchor)


def act(
    request: HttpRequest, action: Callable[[], None], then: str, back: str = ""
) -> HttpResponse:
    """Act and go on, or else go back with the refusal."""
    try:
        action()
    except LobbyError as error:
        return refuse(request, str(error), back or then)
    return redirect(then)


def back_with_errors(request: HttpRequest, form: Form, back: str) -> HttpResponse:
    if bearer.has_token(request):
        return bad_choices(request, form)
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))
    return redirect(back)
