"""The lobby's page, and the ways of opening a table."""

from datetime import datetime
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import current_player, ensure_player
from accounts.models import User
from games.catalogue import CATALOGUE
from games.frames import topics
from games.queries import live_public_matches, unseen_endings, with_players
from games.views.responses import bad_choices, too_many_starts
from lobby import bots, listings, queries, waiting
from lobby.forms import FindForm, InviteForm
from lobby.services import asking, joining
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
    if isinstance(request.user, User) and "hidden" not in request.GET:
        asking.note_shown(request.user, timezone.now())
    page = request.GET.get("on", "")
    return render(request, "lobby/_notices.html", {"page": page, "path": page.partition("?")[0]})


@require_POST
def find(request: HttpRequest) -> HttpResponse:
    form = FindForm(request.POST)
    if not form.is_valid():
        return bad_choices(request, form)
    player = request.user
    if not isinstance(player, User):
        chosen = {name: form.cleaned_data[name] for name in ("game", "length")}
        return redirect_to_login(reverse("lobby:index", query=chosen))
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
    player, is_listed = ensure_player(request), form.cleaned_data["listed"]
    if is_listed and player.is_guest:
        messages.info(request, _("Sign in to list a table in the lobby."))
    return go_to(
        request,
        lambda: joining.open_private_table(
            player,
            form.setup,
            timezone.now(),
            name=form.cleaned_data["name"],
            waits_for_host=form.waits_for_host,
            is_listed=is_listed and not player.is_guest,
        ),
    )


MATCHES_TO_WATCH = 12


class CommonPart(NamedTuple):
    openings: list[waiting.Opening]
    listed: list[listings.Listing]
    playing_count: int
    matches_html: str
    bot_ids: set[int]


def common_part(now: datetime) -> CommonPart:
    matches = with_players(live_public_matches().order_by("-created_at"))[:MATCHES_TO_WATCH]
    watching = render_to_string("lobby/_in_play.html", {"matches": matches})
    return CommonPart(
        waiting.openings(now),
        listings.listings(now),
        queries.playing_count(),
        watching,
        set(bots.online(now).values_list("pk", flat=True)),
    )


def as_seen_by(player: User | None, common: CommonPart, now: datetime) -> dict[str, Any]:
    own = (one for one in common.openings if player and player.pk in one.sitters)
    return common._asdict() | {
        "player": player,
        "listed": listings.open_to(player, common.listed, now),
        "company": waiting.Company.of(player, common.openings, now),
        "bot_count": bots.count_for(player, common.bot_ids, now),
        "own_openings": sorted(own, key=lambda one: one.is_listed),
    }
