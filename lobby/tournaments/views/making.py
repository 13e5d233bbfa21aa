"""The form for a new tournament."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits
from accounts.models import User
from games.models import TURN_SECONDS
from lobby.tournaments.forms import USUAL_ROUNDS, PlanForm, TournamentForm, tournament_entries
from lobby.tournaments.planning import likely_duration
from lobby.tournaments.services import organising


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    organiser = request.user
    assert isinstance(organiser, User)
    if request.method != "POST":
        return _form_page(request, {"game": tournament_entries()[0].key, "rounds": USUAL_ROUNDS})
    form = TournamentForm(request.POST)
    if not form.is_valid():
        problems = [f"{field.label}: {error}" for field in form for error in field.errors]
        return _form_page(
            request, request.POST.dict(), [*problems, *map(str, form.non_field_errors())]
        )
    try:
        limits.spend(make_tournament=organiser.pk)
    except limits.OverLimitError as over:
        return over.page(request, _("You have made several tournaments just now."))
    chosen = form.cleaned_data
    return redirect(
        organising.make(
            organiser,
            chosen["name"],
            form.setup,
            chosen["rounds"],
            timezone.now(),
            starts_at=chosen["starts_at"],
            is_listed=chosen["listed"],
        )
    )


@login_required
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """The part of the form that belongs to the game chosen."""
    return render(request, "tournaments/_game_rules.html", _game({"game": request.GET.get("game")}))


@login_required
@require_safe
def duration(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_duration(request.GET.dict()), content_type="text/plain; charset=utf-8")


def _form_page(
    request: HttpRequest, chosen: dict[str, Any], problems: list[str] | None = None
) -> HttpResponse:
    context = _game(chosen) | {
        "form": TournamentForm(chosen),
        "problems": problems,
        "entries": tournament_entries(),
        "turn_choices": TURN_SECONDS,
        "seconds": next(
            (s for s in TURN_SECONDS if str(s) == chosen.get("clock")), TURN_SECONDS[1]
        ),
    }
    context["duration"] = _duration(chosen | {"clock": str(context["seconds"])})
    return render(request, "tournaments/new.html", context, status=400 if problems else 200)


def _game(chosen: dict[str, Any]) -> dict[str, Any]:
    entries = tournament_entries()
    entry = next((one for one in entries if one.key == chosen.get("game")), entries[0])
    return {"entry": entry, "chosen": chosen}


def _duration(chosen: dict[str, Any]) -> str:
    form = PlanForm(chosen)
    if not form.is_valid():
        return ""
    rules, length, turn_seconds = form.setup
    assert turn_seconds is not None
    return likely_duration(rules, length, turn_seconds, form.cleaned_data["rounds"])
