from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from games.models import Match
from lobby.models import Table
from lobby.services import LobbyError


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def to_match(request: HttpRequest, match: Match) -> HttpResponse:
    """As a whole page, even if htmx asked for a part of one."""
    url = match.get_absolute_url()
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def go_to(
    request: HttpRequest,
    action: Callable[[], Table | Match],
    on_error: str = "lobby:index",
    anchor: str = "",
) -> HttpResponse:
    """Go where the action leads, or else back with its refusal."""
    try:
        outcome = action()
    except LobbyError as error:
        messages.error(request, str(error))
        return redirect(on_error)
    if isinstance(outcome, Match):
        return to_match(request, outcome)
    return redirect(outcome.get_absolute_url() + anchor)
