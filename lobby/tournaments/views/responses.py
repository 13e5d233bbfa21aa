from collections.abc import Callable

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from lobby.services import LobbyError


def act(
    request: HttpRequest, action: Callable[[], None], then: str, back: str = ""
) -> HttpResponse:
    """Act and go on, or else go back with the refusal."""
    try:
        action()
    except LobbyError as error:
        messages.error(request, str(error))
        return redirect(back or then)
    return redirect(then)


def back_with_errors(request: HttpRequest, form: Form, back: str) -> HttpResponse:
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))
    return redirect(back)
