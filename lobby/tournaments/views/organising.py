"""The organiser's pages and buttons."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.bans import require_good_standing
from accounts.models import User
from games.services.guest_seats import link_to
from games.views.responses import bad_choices
from lobby.tournaments import queries
from lobby.tournaments.forms import DeputyForm, ResultForm, RoundsForm, StartForm, StartTimeForm
from lobby.tournaments.models import Pairing, Tournament
from lobby.tournaments.services import organising
from lobby.views.responses import act
from lobby.views.sharing import seat_link_page

View = Callable[..., HttpResponse]


def require_organiser(request: HttpRequest, tournament: Tournament) -> None:
    if not (isinstance(request.user, User) and tournament.is_run_by(request.user)):
        raise PermissionDenied(_("Only the tournament’s organiser can do that."))
    require_good_standing(request.user, timezone.now())


def for_organiser(view: View) -> View:
    """The view is given the tournament, and is refused to anyone but its organiser or deputy."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, tournament_id: str, **arguments: Any) -> HttpResponse:
        found = get_object_or_404(Tournament, pk=tournament_id)
        require_organiser(request, found)
        return view(request, found, **arguments)

    return guarded


@require_POST
@for_organiser
def start(request: HttpRequest, found: Tournament) -> HttpResponse:
    form = StartForm(request.POST)
    if not form.is_valid():
        return bad_choices(request, form)
    number, page = form.cleaned_data["round"], found.get_absolute_url()
    return act(request, lambda: organising.start(found.pk, timezone.now(), number), page)


@require_POST
@for_organiser
def pause(request: HttpRequest, found: Tournament, is_paused: bool) -> HttpResponse:
    organising.pause(found.pk, is_paused, timezone.now())
    return redirect(found)


@require_POST
@for_organiser
def rounds(request: HttpRequest, found: Tournament) -> HttpResponse:
    form = RoundsForm(request.POST)
    if not form.is_valid():
        return bad_choices(request, form)
    count, page = form.cleaned_data["rounds"], found.get_absolute_url()
    return act(request, lambda: organising.change_rounds(found.pk, count, timezone.now()), page)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def start_time(request: HttpRequest, found: Tournament) -> HttpResponse:
    form = StartTimeForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"tournament": found, "form": form}
        status = 400 if form.errors else 200
        return render(request, "tournaments/start_time.html", context, status=status)
    moment, page = form.cleaned_data["starts_at"], found.get_absolute_url()
    return act(request, lambda: organising.change_start(found.pk, moment, timezone.now()), page)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def deputy(request: HttpRequest, found: Tournament) -> HttpResponse:
    """With no name there is no deputy, which is all that a deputy may ask for here."""
    form = DeputyForm(request.POST if request.method == "POST" else None, found.organiser)
    if not form.is_valid():
        context = {"tournament": found, "form": form}
        return render(
            request, "tournaments/deputy.html", context, status=400 if form.errors else 200
        )
    if form.cleaned_data["deputy"] and request.user != found.organiser:
        raise PermissionDenied(_("Only the tournament’s organiser can do that."))
    organising.name_deputy(found, form.cleaned_data["deputy"], timezone.now())
    return redirect(found)


@require_POST
@for_organiser
def cancel(request: HttpRequest, found: Tournament) -> HttpResponse:
    organising.cancel(found.pk, timezone.now())
    return redirect(found)


@require_safe
@never_cache
@for_organiser
def entrants(request: HttpRequest, found: Tournament) -> HttpResponse:
    everyone = queries.with_players(found.sides.all())
    return render(request, "tournaments/entrants.html", {"tournament": found, "sides": everyone})


@require_POST
@for_organiser
def remove(request: HttpRequest, found: Tournament, entrant_id: int) -> HttpResponse:
    organising.remove(found.pk, entrant_id, timezone.now())
    return redirect("tournaments:entrants", found.pk)


@require_POST
@never_cache
@for_organiser
def make_seat_link(request: HttpRequest, found: Tournament, entrant_id: int) -> HttpResponse:
    entrant = get_object_or_404(found.entrants, pk=entrant_id, user__is_guest=True)
    back = reverse("tournaments:entrants", args=[found.pk])
    return seat_link_page(request, link_to(entrant.user, found.pk), "tournaments:seat_link", back)


@require_POST
@for_organiser
def readmit(request: HttpRequest, found: Tournament, entrant_id: int) -> HttpResponse:
    page = reverse("tournaments:entrants", args=[found.pk])
    return act(request, lambda: organising.readmit(found.pk, entrant_id, timezone.now()), page)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def result(request: HttpRequest, found: Tournament, number: int, table: int) -> HttpResponse:
    played = found.pairings.exclude(verdict=Pairing.Verdict.BYE)
    pairing = get_object_or_404(played, round=number, table=table)
    first, second = pairing.appearances.all()
    outcomes = {points: name for name, points in organising.POINTS.items()}
    initial = {
        "result": outcomes.get((first.points, second.points)),  # type: ignore[arg-type]
        "first_score": first.score,
        "second_score": second.score,
    }
    data = request.POST if request.method == "POST" else None
    form = ResultForm(data, [first.names, second.names], initial)
    if not form.is_valid():
        context = {"tournament": found, "pairing": pairing, "form": form}
        return render(
            request, "tournaments/result.html", context, status=400 if form.errors else 200
        )
    return act(
        request,
        lambda: organising.set_result(
            found.pk, pairing.pk, form.ruling, form.scores, timezone.now()
        ),
        found.get_absolute_url() + ("" if number == found.round else f"?round={number}"),
    )
