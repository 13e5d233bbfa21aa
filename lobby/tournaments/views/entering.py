"""Entering and withdrawing."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import limits
from accounts.guests import current_player, ensure_player
from games.views.seat_links import follow_link
from lobby.tournaments.forms import EnterForm
from lobby.tournaments.models import Tournament
from lobby.tournaments.services import entering
from lobby.views.responses import act, back_to_next, back_with_errors


@require_POST
def join(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found, form = get_object_or_404(Tournament, pk=tournament_id), EnterForm(request.POST)
    is_valid = form.is_valid()
    partner = form.cleaned_data.get("partner", "")
    query = {"partner": partner} if partner else None
    back = reverse("tournaments:tournament", args=[found.pk], query=query)
    if found.is_listed and not request.user.is_authenticated:
        return redirect_to_login(back)
    if not is_valid:
        return back_with_errors(request, form, back)
    try:
        limits.spend(enter_tournament=limits.address_of(request))
    except limits.OverLimitError as over:
        return over.page(request)
    player, name = ensure_player(request), form.cleaned_data["name"]
    return act(
        request,
        lambda: entering.enter(player, found.pk, timezone.now(), name=name, invitation=partner),
        found.get_absolute_url(),
        back,
    )


@require_POST
def leave(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = get_object_or_404(Tournament, pk=tournament_id)
    if player := current_player(request):
        entering.withdraw(player, found.pk, timezone.now())
    return redirect(found)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def seat_link(request: HttpRequest, tournament_id: str, secret: str) -> HttpResponse:
    found = get_object_or_404(Tournament, pk=tournament_id)
    return follow_link(request, found, found.pk, secret, is_over=found.is_over)


@require_POST
def seen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    if player := current_player(request):
        entering.note_news_seen(player, tournament_id)
    return back_to_next(request)
