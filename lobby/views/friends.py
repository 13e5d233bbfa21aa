"""Challenging a player, inviting a friend, and the list of friends that several pages hold."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.follows import friends_of
from accounts.models import User
from games.catalogue import CATALOGUE
from games.catalogue.entry import Entry
from games.models import TURN_SECONDS
from games.views.responses import bad_choices
from lobby import queries
from lobby.forms import ChallengeForm
from lobby.friends import locate
from lobby.models import Table
from lobby.services import asking
from lobby.views.responses import go_to


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, username: str) -> HttpResponse:
    player, other = _you_and_them(request, username)
    if other == player:
        return redirect(other)
    if request.method != "POST":
        context = {"other": other, "entries": _games_for_two(), "turn_choices": TURN_SECONDS}
        return render(request, "lobby/challenge.html", context)
    form, now = ChallengeForm(request.POST), timezone.now()
    if not form.is_valid():
        return bad_choices(request, form)
    return _too_many(request, player, other) or go_to(
        request,
        lambda: asking.challenge(player, other, form.setup, now, rated=form.cleaned_data["rated"]),
        other.get_absolute_url(),
    )


@require_POST
def invite(request: HttpRequest, table_id: str, username: str) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id)
    if not request.user.is_authenticated:
        return redirect(table)
    player, friend = _you_and_them(request, username)
    return _too_many(request, player, friend) or go_to(
        request,
        lambda: asking.invite(player, table.pk, friend, timezone.now()),
        table.get_absolute_url(),
        anchor="#friends",
    )


@require_safe
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    context = friends_context(request, with_absent="absent" in request.GET)
    return render(request, "lobby/_friends.html", context)


@require_safe
@never_cache
def friends_to_invite(request: HttpRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(queries.with_bookings(Table.objects.all()), pk=table_id)
    return render(request, "lobby/_to_invite.html", invite_context(request, table))


def friends_context(request: HttpRequest, *, with_absent: bool) -> dict[str, Any]:
    player = request.user
    found = locate(friends_of(player, timezone.now())) if isinstance(player, User) else []
    return {
        "has_friends": bool(found),
        "with_absent": with_absent,
        "friends": [friend for friend in found if with_absent or friend.is_here],
        "games_for_two": _games_for_two(),
    }


def invite_context(request: HttpRequest, table: Table) -> dict[str, Any]:
    player, now = request.user, timezone.now()
    if not (isinstance(player, User) and table.takes_invites_from(player)):
        return {"table": table}
    return {
        "table": table,
        "friends": locate(friends_of(player, now).exclude(pk__in=table.sitters)),
        "invited": queries.invites(now).filter(table=table).values_list("friend", flat=True),
    }


def _games_for_two() -> list[Entry]:
    return [entry for entry in CATALOGUE.values() if entry.rules.seats == 2]


def _you_and_them(request: HttpRequest, username: str) -> tuple[User, User]:
    assert isinstance(request.user, User)
    return request.user, get_object_or_404(User.named(username), is_active=True, is_guest=False)


def _too_many(request: HttpRequest, player: User, other: User) -> HttpResponse | None:
    try:
        limits.spend(challenge=player.pk, challenge_player=f"{player.pk} {other.pk}")
    except limits.OverLimitError as over:
        return over.page(request, _("You have sent several challenges or invites just now."))
    return None
