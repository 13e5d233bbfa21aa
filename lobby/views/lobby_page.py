"""The lobby's page, and the ways of opening a table."""

from datetime import datetime
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.guests import current_player, ensure_player
from accounts.models import User
from games.catalogue import CATALOGUE
from games.frames import topics
from games.models import TURN_SECONDS
from games.queries import live_public_matches, unseen_endings, with_players
from games.views.responses import bad_choices, too_many_starts
from lobby import queries, waiting
from lobby.forms import FindForm, InviteForm, SetupForm
from lobby.services import joining
from lobby.views.responses import go_to, is_htmx


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    if is_htmx(request):
        revision = topics.revisions([topics.LOBBY]).get(topics.LOBBY, 0)
        common = topics.shared(topics.LOBBY, revision, lambda: common_part(now))
        return render(request, "lobby/_live.html", as_seen_by(player, common, now))
    context = as_seen_by(player, common_part(now), now) | {
        "entries": CATALOGUE.values(),
        "unseen_endings": unseen_endings(player, now) if player else [],
    }
    return render(request, "lobby/index.html", context)


@require_safe
@never_cache
def banner(request: HttpRequest) -> HttpResponse:
    """The notices at the top of every page, for a page that has heard that they changed."""
    page = request.GET.get("on", "")
    return render(request, "lobby/_notices.html", {"page": page, "path": page.partition("?")[0]})


@require_POST
def find(request: HttpRequest) -> HttpResponse:
    # Home's form is also the one for practice, so its button overrides the length in its address.
    form = FindForm(MultiValueDict(dict([*request.POST.lists(), *request.GET.lists()])))
    if not form.is_valid():
        return bad_choices(request, form)
    player = request.user
    if not isinstance(player, User):
        return redirect_to_login(reverse("lobby:index", query=form.cleaned_data))
    if refusal := too_many_starts(request):
        return refusal
    return go_to(request, lambda: joining.find_match(player, form.queues, timezone.now()))


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    form = InviteForm(request.POST)
    if not form.is_valid():
        return bad_choices(request, form)
    if refusal := too_many_starts(request):
        return refusal
    player, name = ensure_player(request), form.cleaned_data["name"]
    return go_to(
        request,
        lambda: joining.open_private_table(
            player, form.setup, timezone.now(), waits_for_host=form.waits_for_host, name=name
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
        lambda: joining.challenge(player, other, form.setup, timezone.now()),
        other.get_absolute_url(),
    )


MATCHES_TO_WATCH = 12


class CommonPart(NamedTuple):
    openings: list[waiting.Opening]
    playing_count: int
    matches_html: str


def common_part(now: datetime) -> CommonPart:
    matches = with_players(live_public_matches().order_by("-created_at"))[:MATCHES_TO_WATCH]
    watching = render_to_string("lobby/_in_play.html", {"matches": matches})
    return CommonPart(waiting.openings(now), queries.playing_count(), watching)


def as_seen_by(player: User | None, common: CommonPart, now: datetime) -> dict[str, Any]:
    own = (one for one in common.openings if player and player.pk in one.sitters)
    return common._asdict() | {
        "player": player,
        "company": waiting.Company.of(player, common.openings, now),
        "own_opening": next(own, None),
    }
