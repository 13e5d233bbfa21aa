"""Challenging a player, inviting a friend, and the list of friends that several pages hold."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.follows import friends_of
from accounts.guests import ensure_player
from accounts.models import User
from games.catalogue import CATALOGUE
from games.catalogue.entry import Entry
from games.models import TURN_SECONDS
from games.views.responses import bad_choices, too_many_starts
from lobby import queries
from lobby.forms import ChallengeForm
from lobby.friends import invitable, locate
from lobby.models import Table
from lobby.services import asking
from lobby.views.responses import go_to, refuse


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, username: str) -> HttpResponse:
    """Anyone may challenge a bot, but only an account may challenge a person."""
    if not (request.user.is_authenticated or User.named(username).filter(is_bot=True).exists()):
        return redirect_to_login(request.get_full_path())
    other = _account_named(username)
    if other == request.user:
        return refuse(request, _("You can't challenge that player."), other.get_absolute_url())
    if request.method != "POST":
        context = {"other": other, "entries": games_for_two(), "turn_choices": TURN_SECONDS}
        return render(request, "lobby/challenge.html", context)
    form, now = ChallengeForm(request.POST), timezone.now()
    if not form.is_valid():
        return bad_choices(request, form)
    if refusal := _too_many(request, other):
        return refusal
    player = ensure_player(request)
    return go_to(
        request,
        lambda: asking.challenge(player, other, form.setup, now, rated=form.cleaned_data["rated"]),
        other.get_absolute_url(),
    )


@require_POST
def invite(request: HttpRequest, table_id: str, username: str) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id)
    player = request.user
    if not isinstance(player, User):
        return redirect(table)
    friend = _account_named(username)
    return _too_many(request, friend) or go_to(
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
        "games_for_two": games_for_two(),
    }


def invite_context(request: HttpRequest, table: Table) -> dict[str, Any]:
    player, now = request.user, timezone.now()
    if not (isinstance(player, User) and table.takes_invites_from(player)):
        return {"table": table}
    return {
        "table": table,
        "friends": locate(invitable(player, table, now).exclude(pk__in=table.sitters)),
        "invited": queries.invites(now).filter(table=table).values_list("friend", flat=True),
    }


def games_for_two() -> list[Entry]:
    return [entry for entry in CATALOGUE.values() if entry.rules.seats == 2]


def _account_named(username: str) -> User:
    return get_object_or_404(User.named(username), is_active=True, is_guest=False)


def _too_many(request: HttpRequest, other: User) -> HttpResponse | None:
    """A bot can't be pestered, so asking one counts only as starting a match."""
    if other.is_bot:
        return too_many_starts(request)
    try:
        limits.spend(challenge=request.user.pk, challenge_player=f"{request.user.pk} {other.pk}")
    except limits.OverLimitError as over:
        return over.page(request, _("You have sent several challenges or invites just now."))
    return None
