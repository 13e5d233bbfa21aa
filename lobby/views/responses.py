from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.models import Match
from lobby.models import Table
from lobby.services import LobbyError


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def go_to(
    request: HttpRequest, action: Callable[[], Table | Match], on_error: str = "lobby:index"
) -> HttpResponse:
    """Go where the action leads, or else back with its refusal."""
    try:
        return redirect(action())
    except LobbyError as error:
        messages.error(request, str(error))
        return redirect(on_error)
