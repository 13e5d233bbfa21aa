"""The page of the bots that are online."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from lobby import bots
from lobby.views.friends import games_for_two
from lobby.views.responses import is_htmx


@require_safe
@never_cache
def bot_list(request: HttpRequest) -> HttpResponse:
    context = {
        "bots": bots.open_to(current_player(request), timezone.now()),
        "games_for_two": games_for_two(),
    }
    return render(request, "lobby/_bots.html" if is_htmx(request) else "lobby/bots.html", context)
