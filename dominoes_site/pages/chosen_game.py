from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from dominoes_site.languages.choosing import impersonal
from games.catalogue import CATALOGUE


@impersonal
@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def styles(request: HttpRequest) -> HttpResponse:
    """Hides what belongs to the games that are not chosen, so that choosing needs no script."""
    return render(request, "games/chosen-game.css", {"keys": CATALOGUE}, "text/css")
