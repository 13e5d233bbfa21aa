"""The list of a player's friends, which several pages hold."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.follows import friends_of
from accounts.models import User
from games.catalogue import CATALOGUE
from lobby.friends import locate


@require_safe
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    context = friends_context(request, with_absent="absent" in request.GET)
    return render(request, "lobby/_friends.html", context)


def friends_context(request: HttpRequest, *, with_absent: bool) -> dict[str, Any]:
    player = request.user
    found = locate(friends_of(player, timezone.now())) if isinstance(player, User) else []
    return {
        "has_friends": bool(found),
        "with_absent": with_absent,
        "friends": [friend for friend in found if with_absent or friend.is_here],
        "games_for_two": [entry for entry in CATALOGUE.values() if entry.rules.seats == 2],
    }
