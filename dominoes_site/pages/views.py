"""Home, the rules and the strategy guide."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from dominoes_site.pages import examples
from games.engine import GAMES
from games.queries import seats_to_return_to, unseen_endings
from games.titles import LEVEL_NAMES, TITLES


# Going back from a table must show the match to continue, not a stored copy of the page.
@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {
        "titles": TITLES.values(),
        "levels": LEVEL_NAMES.items(),
        "games": [(title, examples.EMBLEMS[key]) for key, title in TITLES.items()],
    }
    player, now = current_player(request), timezone.now()
    if player and player.may_play(now):
        context["unfinished"] = seats_to_return_to(player)
        context["unseen_endings"] = unseen_endings(player, now)
    return render(request, "pages/home.html", context)


@require_safe
def rules_index(request: HttpRequest) -> HttpResponse:
    return redirect("rules", "duel")


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in TITLES:
        raise Http404
    context = {
        "title": TITLES[game],
        "titles": TITLES.values(),
        "rules": GAMES[game],
        "levels": LEVEL_NAMES.items(),
        **examples.BY_GAME[game],
    }
    return render(request, f"rules/{game}.html", context)


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/strategy.html", {"titles": TITLES.values(), **examples.STRATEGY})
