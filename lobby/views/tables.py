"""A table's page, and what people do there."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import bearer
from accounts.guests import current_player, ensure_player, recover_player
from accounts.models import User
from games.forms import MatchForm
from games.models import Match
from games.queries import live_match_of
from games.views.responses import bad_choices, too_many_starts
from games.views.seat_links import follow_link
from lobby import queries
from lobby.forms import JoinForm, ListingForm, NameForm, SeatForm, SetupForm
from lobby.models import Table
from lobby.services import asking, hosting, joining, sweeps
from lobby.services.seating import LobbyError
from lobby.views.responses import back_to_next, back_with_errors, go_to, is_htmx, to_match
from lobby.views.sharing import seat_link_page
from lobby.views.table_context import (
    fingerprint,
    rules_form_context,
    shown_seats,
    table_context,
    wait_context,
)
from lobby.waiting import Wait

#: On a phone the seats are a screen below the top of the page.
SEATS = "#seats"


@require_safe
@never_cache
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    """Where people wait, and where an invitation leads. Only a POST takes a seat."""
    player, now = recover_player(request), timezone.now()
    found = get_object_or_404(Table, pk=table_id)
    if player and (found.is_reopened or found.to_tell_id or not is_htmx(request)):
        sweeps.note_visit(player, table_id, now)
    queries.fetch_bookings(found)
    if found.match and found.match.is_live and found.played_last(player):
        return to_match(request, found.match)
    awaited = {}
    if player and not (found.is_private or found.match):
        # Another of the tables at which they sat may have filled first.
        if match := live_match_of(player):
            return to_match(request, match)
        if (wait := Wait.of(player)) and (found in wait.tables or not found.is_open):
            found, awaited = wait.table, wait_context(wait, player, now)
    seats = shown_seats(found, now)
    shown = fingerprint(found, seats, player, awaited)
    # Replacing an unchanged table would only close its menus, and empty its fields.
    if is_htmx(request) and request.GET.get("shown") == shown:
        return HttpResponse(status=204)
    template = "lobby/_table.html" if is_htmx(request) else "lobby/table.html"
    context = table_context(request, found, seats, player, now)
    return render(request, template, context | awaited | {"shown": shown})


@require_POST
def join(request: HttpRequest, table_id: str) -> HttpResponse:
    found = get_object_or_404(Table, pk=table_id)
    if not request.user.is_authenticated and found.needs_account_of(current_player(request)):
        return redirect_to_login(found.get_absolute_url())
    is_shut = found.is_private and not (found.is_open or found.played_last(current_player(request)))
    # Its page says why. A program is told by the refusal below.
    if is_shut and not bearer.has_token(request):
        return redirect(found)
    form = JoinForm(request.POST)
    if not form.is_valid():
        return back_with_errors(request, form, found.get_absolute_url())
    if refusal := too_many_starts(request):
        return refusal
    player = ensure_player(request)
    return go_to(
        request,
        lambda: joining.join_table(player, found.pk, timezone.now(), **form.cleaned_data),
        found.get_absolute_url() if found.is_private else "lobby:index",
        anchor="" if form.cleaned_data["seat"] is None else SEATS,
    )


@require_POST
def start(request: HttpRequest, table_id: str) -> HttpResponse:
    found = get_object_or_404(Table, pk=table_id)
    form = MatchForm({"game": found.game, "level": request.POST.get("level", "")})
    if not form.is_valid():
        return bad_choices(request, form)
    level, now = form.cleaned_data["level"], timezone.now()
    return _as_host(request, found, lambda host: hosting.start_early(host, found.pk, level, now))


@require_POST
def computers(request: HttpRequest, table_id: str) -> HttpResponse:
    found, player = get_object_or_404(Table, pk=table_id), current_player(request)
    if player is None:
        return redirect(found)
    return go_to(request, lambda: joining.accept_computers(player, found.pk, timezone.now()))


@require_POST
def rules(request: HttpRequest, table_id: str) -> HttpResponse:
    found = get_object_or_404(Table, pk=table_id)
    form, now = SetupForm(request.POST.dict() | {"game": found.game}), timezone.now()
    if not form.is_valid():
        context = rules_form_context(found, request.POST.dict()) | {"form": form}
        return render(request, "lobby/refused_rules.html", context, status=400)
    return _as_host(
        request, found, lambda host: hosting.change_rules(host, found.pk, form.setup, now)
    )


@require_POST
def listing(request: HttpRequest, table_id: str) -> HttpResponse:
    found = get_object_or_404(Table, pk=table_id)
    form, now = ListingForm(request.POST), timezone.now()
    if not form.is_valid():
        return bad_choices(request, form)
    is_listed = form.cleaned_data["listed"]
    return _as_host(request, found, lambda host: hosting.set_listed(host, found.pk, is_listed, now))


@require_POST
def seat(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    found = get_object_or_404(Table, pk=table_id)
    form, now = SeatForm(request.POST), timezone.now()
    if form.is_valid() and form.cleaned_data["level"] not in ("", *found.entry.levels):
        form.add_error("level", _("This game has no computer of that level."))
    if form.errors:
        return bad_choices(request, form)
    wanted = form.cleaned_data

    def arrange(host: User) -> Table | Match:
        if wanted["level"]:
            return hosting.put_computer(host, found.pk, number, wanted["level"], now)
        if wanted["swap"] is not None:
            return hosting.swap_seats(host, found.pk, wanted["sitter"], number, wanted["swap"], now)
        return hosting.unseat(host, found.pk, number, wanted["player"], now)

    return _as_host(request, found, arrange, SEATS)


@require_POST
@never_cache
def make_seat_link(request: HttpRequest, table_id: str) -> HttpResponse:
    found, player = get_object_or_404(Table, pk=table_id), current_player(request)
    form, now = SeatForm(request.POST), timezone.now()
    if player is None or not form.is_valid():
        return back_with_errors(request, form, found.get_absolute_url())
    sweeps.note_visit(player, table_id, now)
    try:
        link = hosting.link_to_seat(player, table_id, form.cleaned_data["player"], now)
    except LobbyError as error:
        messages.error(request, str(error))
        return redirect(found)
    return seat_link_page(request, link, "lobby:seat_link", found.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def seat_link(request: HttpRequest, table_id: str, secret: str) -> HttpResponse:
    found = get_object_or_404(Table, pk=table_id)
    is_over = not (found.is_open or (found.match and found.match.is_live))
    return follow_link(request, found, found.pk, secret, is_over=is_over)


@require_POST
def leave(request: HttpRequest, table_id: str) -> HttpResponse:
    if player := current_player(request):
        joining.leave_table(player, table_id)
    return redirect("lobby:index")


@require_POST
def decline(request: HttpRequest, table_id: str) -> HttpResponse:
    if player := current_player(request):
        asking.decline(player, table_id)
    return back_to_next(request)


@require_POST
def seen(request: HttpRequest, table_id: str) -> HttpResponse:
    if player := current_player(request):
        sweeps.note_visit(player, table_id, timezone.now())
    return back_to_next(request)


def _as_host(
    request: HttpRequest, table: Table, action: Callable[[User], Table | Match], anchor: str = ""
) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect(table)
    sweeps.note_visit(player, table.pk, timezone.now())
    form = NameForm(request.POST)
    if not form.is_valid():
        return back_with_errors(request, form, table.get_absolute_url())

    def act() -> Table | Match:
        if name := form.cleaned_data["name"]:
            joining.rename(player, table.pk, name)
        return action(player)

    return go_to(request, act, table.get_absolute_url(), anchor)
