"""The lobby's page, and the ways of opening a table."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.guests import current_player, ensure_player
from accounts.models import User
from games.catalogue import CATALOGUE
from games.forms import MatchForm
from games.models import TURN_SECONDS
from games.queries import live_public_matches, unseen_endings, with_players
from games.views.responses import bad_choices, too_many_starts
from lobby import queries, services
from lobby.forms import InviteForm, SetupForm
from lobby.views.responses import go_to, is_htmx

MATCHES_TO_WATCH = 12


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    context: dict[str, object] = {
        "entries": CATALOGUE.values(),
        "own_table": player and queries.table_of(player, now),
        "listings": queries.listings(queries.public_tables(), player, now),
        "waiting_count": queries.waiting_count(),
        "playing_count": queries.playing_count(),
        "matches": with_players(live_public_matches().order_by("-created_at"))[:MATCHES_TO_WATCH],
    }
    if is_htmx(request):
        return render(request, "lobby/_live.html", context)
    context["turn_choices"] = TURN_SECONDS
    context["unseen_endings"] = unseen_endings(player, now) if player else []
    return render(request, "lobby/index.html", context)


@require_safe
@never_cache
def banner(request: HttpRequest) -> HttpResponse:
    """The notices at the top of every page, for a page that has heard that they changed."""
    return render(request, "lobby/_notices.html", {"path": request.GET.get("on", "")})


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
    return go_to(request, lambda: services.find_match(player, game, length, timezone.now()))


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    form = InviteForm(request.POST)
    if not form.is_valid():
        return bad_choices(request, form)
    if refusal := too_many_starts(request):
        return refusal
    player, name, start = ensure_player(request), *map(form.cleaned_data.get, ("name", "start"))
    return go_to(
        request,
        lambda: services.open_private_table(
            player, form.setup, timezone.now(), waits_for_host=bool(start), name=name or ""
        ),
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, username: str) -> HttpResponse:
    player = request.user
    assert isinstance(player, User)
    other = get_object_or_404(User.named(username), is_active=True, is_guest=False)
    if other == player:
        return redirect(other)
    entries = [entry for entry in CATALOGUE.values() if entry.rules.seats == 2]
    if request.method != "POST":
        context = {"other": other, "entries": entries, "turn_choices": TURN_SECONDS}
        return render(request, "lobby/challenge.html", context)
    form = SetupForm(request.POST)
    if form.is_valid() and form.setup.rules.seats != 2:
        form.add_error("game", _("A challenge is to a game for two."))
    if form.errors:
        return bad_choices(request, form)
    try:
        limits.spend(challenge=player.pk, challenge_player=f"{player.pk} {other.pk}")
    except limits.OverLimitError as over:
        return over.page(request, _("You have sent several challenges just now."))
    return go_to(
        request,
        lambda: services.challenge(player, other, form.setup, timezone.now()),
        other.get_absolute_url(),
    )
