"""Answers that every view which starts a match can need."""

from allauth.core import ratelimit
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.guests import current_player
from games.models import new_id


def bad_choices(request: HttpRequest, form: Form) -> HttpResponse:
    problems = [f"{field.label}: {error}" for field in form for error in field.errors]
    return render(request, "games/bad_choices.html", {"problems": problems}, status=400)


def too_many_starts(request: HttpRequest) -> HttpResponse | None:
    """Count one start against this player and their address, and refuse it if it is too many."""
    player = current_player(request)
    # A new visitor has no count of their own yet, so only their address's can stop them.
    key = str(player.pk) if player else new_id()
    if ratelimit.consume(request, action="start_match", key=key):
        return None
    message = _("You have started a lot of matches just now. Wait a minute, then try again.")
    response = render(request, "429.html", {"message": message}, status=429)
    response["Retry-After"] = "60"
    return response
