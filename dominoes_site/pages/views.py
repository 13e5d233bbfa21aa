"""Home, the rules and the strategy guide."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from dominoes_site.languages.choosing import impersonal, language_in_address
from dominoes_site.pages import examples
from games.catalogue import CATALOGUE, duel, first_entry
from games.models import Shelf
from games.puzzles.attempts import Days, solved_by
from games.puzzles.shelves import day_of
from games.queries import seats_to_return_to, unseen_endings, unseen_results
from lobby.queries import tables_of, with_bookings
from lobby.waiting import Company, openings, shared_openings

INVITATIONS_SHOWN = 5


@language_in_address
# Going back from a table must show the match to continue, not a stored copy of the page.
@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"entries": CATALOGUE.values()}
    player, now = current_player(request), timezone.now()
    context["days"] = Days(solved_by(player, Shelf.DAILY), day_of(now))
    context["company"] = Company.of(player, openings(now), now)
    if player and player.may_play(now):
        context["unfinished"] = seats = seats_to_return_to(player)
        context["unseen_results"] = unseen_results(player)
        invitations = tables_of(player).filter(is_private=True).select_related("challenged")
        context["invitations"] = with_bookings(invitations)[:INVITATIONS_SHOWN]
        context["has_guests_seat"] = player.is_guest and any(s.match.is_private for s in seats)
        context["unseen_endings"] = unseen_endings(player, now)
    return render(request, "pages/home.html", context)


@language_in_address
@never_cache
@require_safe
def company(request: HttpRequest) -> HttpResponse:
    """The part of home that says who is waiting, for a page that has heard that it changed."""
    now = timezone.now()
    context = {"company": Company.of(current_player(request), shared_openings(now), now)}
    return render(request, "pages/_company.html", context)


@require_safe
def rules_index(request: HttpRequest) -> HttpResponse:
    return redirect("rules", first_entry().key)


@language_in_address
@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in CATALOGUE:
        raise Http404
    entry = CATALOGUE[game]
    context = {"entry": entry, "entries": CATALOGUE.values(), "rules": entry.rules}
    return render(request, entry.rules_page.template, {**context, **entry.rules_page.examples()})


@language_in_address
@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    context = {"entries": CATALOGUE.values(), "duel": duel.ENTRY, **examples.for_strategy()}
    return render(request, "rules/strategy.html", context)


@impersonal
@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def chosen_game_styles(request: HttpRequest) -> HttpResponse:
    """Hides what belongs to the games that are not chosen, so that choosing needs no script."""
    return render(request, "games/chosen-game.css", {"entries": CATALOGUE.values()}, "text/css")
