"""The pages that anyone with the link may read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player, recover_player
from lobby.tournaments import queries, spreadsheet
from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.models import Tournament
from lobby.tournaments.services import entering
from lobby.tournaments.views import page_context
from lobby.views.responses import is_htmx
from lobby.views.sharing import links_context

LONGEST_LIST = 30


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    own = queries.own_tournaments(player) if player else Tournament.objects.none()
    listed = queries.listed(timezone.now()).exclude(pk__in=own.values("pk"))
    context = {"own": own[:LONGEST_LIST], "listed": listed[:LONGEST_LIST]}
    return render(request, "tournaments/index.html", context)


@require_safe
@never_cache
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The link that is given out. An open page, or a link to a round, stays with its tournament."""
    found = get_object_or_404(Tournament, pk=tournament_id)
    leads_on = found.is_over and not is_htmx(request) and "round" not in request.GET
    later = queries.successor(found) if leads_on else None
    return redirect(later) if later else _page(request, found)


@require_safe
@never_cache
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Never leads on to a later tournament."""
    found = get_object_or_404(Tournament, pk=tournament_id)
    return _page(request, found) if request.path == found.get_absolute_url() else redirect(found)


def _page(request: HttpRequest, found: Tournament) -> HttpResponse:
    player = recover_player(request)
    if player:
        entering.note_news_seen(player, found.pk)
    is_organiser = found.is_run_by(player)
    numbers = {str(number): number for number in range(1, found.round + 1)}
    shown_round = numbers.get(request.GET.get("round", ""), found.round)
    context = page_context.progress(request, found, timezone.now())
    lag = page_context.lag_of(request, context["head_count"])
    context |= {
        "player": player,
        "is_organiser": is_organiser,
        "upcoming": queries.upcoming(found),
        "board": page_context.board("_board", found, shown_round, lag, is_organiser=is_organiser),
        **links_context(found.pk, player),
        **page_context.own_part(request, found, player),
        **(page_context.organisers_part(found) if is_organiser else {}),
    }
    return render(
        request, f"tournaments/{'_live' if is_htmx(request) else 'tournament'}.html", context
    )


@require_safe
@never_cache
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """For the club's wall. It calls nobody to a table, whoever is signed in on it."""
    found = get_object_or_404(Tournament, pk=tournament_id)
    context = page_context.progress(request, found, timezone.now())
    lag = page_context.lag_of(request, context["head_count"])
    context["board"] = page_context.board("_screen_board", found, found.round, lag)
    return render(
        request, f"tournaments/{'_screen' if is_htmx(request) else 'screen'}.html", context
    )


@require_safe
@never_cache
def standings_csv(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = get_object_or_404(Tournament, pk=tournament_id)
    return as_csv(spreadsheet.standings(Crosstable(found)), slugify(found.name) or found.pk)


def as_csv(text: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{name}.csv")
    return HttpResponse(
        text, content_type="text/csv; charset=utf-8", headers={"Content-Disposition": disposition}
    )
