"""Repeating a tournament, and the pages of the season that this makes."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.guests import current_player
from games.views.responses import bad_choices
from lobby.tournaments import planning, queries, spreadsheet
from lobby.tournaments.forms import MergeForm, StartTimeForm
from lobby.tournaments.models import Season, Tournament
from lobby.tournaments.services import seasons
from lobby.tournaments.totals import Total, namesakes, totals
from lobby.tournaments.views.organising import for_organiser, require_organiser
from lobby.tournaments.views.pages import as_csv
from lobby.views.responses import act, go_to, is_htmx


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def repeat(request: HttpRequest, found: Tournament) -> HttpResponse:
    if later := queries.upcoming(found):
        return redirect(later)
    now, last = timezone.now(), (queries.successor(found) or found).starts_at
    usual = planning.week_after(last, now) if last else None
    form = StartTimeForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"tournament": found, "form": form, "usual": usual, "last": last}
        status = 400 if form.errors else 200
        return render(request, "tournaments/repeat.html", context, status=status)
    try:
        limits.spend(make_tournament=request.user.pk)
    except limits.OverLimitError as over:
        return over.page(request, _("You have made several tournaments just now."))
    starts_at = form.cleaned_data["starts_at"] if "starts_at" in request.POST else usual
    return go_to(
        request, lambda: seasons.repeat(found.pk, starts_at, now), found.get_absolute_url()
    )


@require_safe
@never_cache
def season(request: HttpRequest, season_id: str) -> HttpResponse:
    found, player = get_object_or_404(Season, pk=season_id), current_player(request)
    lines, is_organiser = totals(found), found.latest.is_run_by(player)
    context = {
        "season": found,
        "lines": lines,
        "player": player,
        "has_scores": bool(found.latest.rules.goals),
        "upcoming": next((one for one in found.in_order if not one.is_over), None),
        "is_organiser": is_organiser,
        "has_namesakes": is_organiser and bool(namesakes(lines)),
    }
    return render(request, f"tournaments/{'_' if is_htmx(request) else ''}season.html", context)


@require_safe
@never_cache
def standings_csv(request: HttpRequest, season_id: str) -> HttpResponse:
    found = get_object_or_404(Season, pk=season_id)
    name = slugify(f"{found} {_('Season')}")
    return as_csv(spreadsheet.season(found, totals(found)), name)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def merge(request: HttpRequest, season_id: str) -> HttpResponse:
    found = _own_season(request, season_id)
    if request.method != "POST":
        return render(request, "tournaments/merge.html", _merging(found))
    form = MergeForm(request.POST)
    if not form.is_valid():
        return bad_choices(request, form)
    return act(request, lambda: seasons.merge(found.pk, **form.cleaned_data), request.path)


@require_POST
@login_required
def separate(request: HttpRequest, season_id: str, line_id: int) -> HttpResponse:
    seasons.separate(_own_season(request, season_id).pk, line_id)
    return redirect("tournaments:merge", season_id)


def _own_season(request: HttpRequest, season_id: str) -> Season:
    found = get_object_or_404(Season, pk=season_id)
    require_organiser(request, found.latest)
    return found


def _merging(found: Season) -> dict[str, Any]:
    lines, form = totals(found), MergeForm()

    def label(line: Total) -> str:
        """With the tournaments that they played in, which is what tells two of one name apart."""
        numbers = ", ".join(str(one.number) for one in found.in_order if one.pk in line.points)
        badge = line.players[0].badge
        return f"{line.name}{f' · {badge}' if badge else ''} ({numbers})"

    by_name = sorted(lines, key=lambda line: line.name.casefold())
    form.offer([(line.standing.side, label(line)) for line in by_name])
    return {
        "season": found,
        "form": form,
        "namesakes": [
            [(line.standing.side, label(line)) for line in pair] for pair in namesakes(lines)
        ],
        "merged": [line for line in by_name if len(line.entered_as) > 1],
    }
