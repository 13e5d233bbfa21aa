from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.guests import current_player, ensure_player, recover_guest
from accounts.models import User
from games.catalogue import CATALOGUE
from games.forms import MatchForm
from games.models import Match
from games.queries import live_public_matches, unseen_endings, with_players
from games.views.responses import bad_choices, too_many_starts
from lobby import queries, services
from lobby.models import Table

MATCHES_TO_WATCH = 12


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    context: dict[str, object] = {
        "entries": CATALOGUE.values(),
        "own_table": player and queries.table_of(player),
        "listings": queries.listings(queries.public_tables(), player, now),
        "waiting_count": queries.waiting_count(),
        "playing_count": queries.playing_count(),
        "matches": with_players(live_public_matches().order_by("-created_at"))[:MATCHES_TO_WATCH],
    }
    if _is_htmx(request):
        return render(request, "lobby/_live.html", context)
    context["unseen_endings"] = unseen_endings(player, now) if player else []
    return render(request, "lobby/index.html", context)


@require_POST
def find(request: HttpRequest) -> HttpResponse:
    # A public table takes no options, though its form is also the one for practice.
    form = MatchForm({name: request.POST.get(name, "") for name in ("game", "length")})
    if not form.is_valid():
        return bad_choices(request, form)
    player, game, length = request.user, form.cleaned_data["game"], form.cleaned_data["length"]
    if not isinstance(player, User):
        return redirect_to_login(reverse("lobby:index", query={"game": game, "length": length}))
    if refusal := too_many_starts(request):
        return refusal
    return _go_to(request, lambda: services.find_match(player, game, length, timezone.now()))


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    form = MatchForm(request.POST)
    if not form.is_valid():
        return bad_choices(request, form)
    if refusal := too_many_starts(request):
        return refusal
    player, choices = ensure_player(request), form.cleaned_data
    return _go_to(
        request,
        lambda: services.open_private_table(
            player, choices["rules"], choices["length"], choices["clock"], timezone.now()
        ),
    )


@require_safe
@never_cache
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    """Where people wait, and where an invitation leads. Only a POST takes a seat."""
    found = get_object_or_404(queries.with_places(Table.objects.all()), pk=table_id)
    player = current_player(request) or recover_guest(
        request, reverse("lobby:join", args=[found.pk])
    )
    now = timezone.now()
    if player and found.match and found.match.is_live and found.match.seat_of(player.pk):
        url = found.match.get_absolute_url()
        return HttpResponseClientRedirect(url) if _is_htmx(request) else redirect(url)
    people = [place.user for place in found.places.all()]
    if player in people and not _is_htmx(request):
        services.note_visit(player, now)
    context = {
        "table": found,
        "player": player,
        "people": people,
        "empty_seats": range(found.free_seats),
        "is_seated": player in people,
        "is_host": people[:1] == [player],
        "link": request.build_absolute_uri(found.get_absolute_url()),
    }
    return render(
        request, "lobby/_table.html" if _is_htmx(request) else "lobby/table.html", context
    )


@require_POST
def join(request: HttpRequest, table_id: str) -> HttpResponse:
    found = get_object_or_404(Table, pk=table_id)
    if not found.is_private and not request.user.is_authenticated:
        return redirect_to_login(found.get_absolute_url())
    if found.is_private and not found.is_open:
        return redirect(found)
    if refusal := too_many_starts(request):
        return refusal
    player = ensure_player(request)
    return _go_to(
        request,
        lambda: services.join_table(player, found.pk, timezone.now()),
        found.get_absolute_url() if found.is_private else None,
    )


@require_POST
def start(request: HttpRequest, table_id: str) -> HttpResponse:
    found = get_object_or_404(Table, pk=table_id)
    form = MatchForm(request.POST.dict() | {"game": found.game})
    if not form.is_valid():
        return bad_choices(request, form)
    player, level = current_player(request), form.cleaned_data["level"]
    if player is None:
        return redirect(found)
    return _go_to(
        request,
        lambda: services.start_with_computers(player, found.pk, level, timezone.now()),
        found.get_absolute_url(),
    )


@require_POST
def leave(request: HttpRequest, table_id: str) -> HttpResponse:
    if player := current_player(request):
        services.leave_table(player, table_id)
    return redirect("lobby:index")


def _is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def _go_to(
    request: HttpRequest, action: Callable[[], Table | Match], on_error: str | None = None
) -> HttpResponse:
    try:
        return redirect(action())
    except services.LobbyError as error:
        messages.error(request, str(error))
        return redirect(on_error or "lobby:index")
