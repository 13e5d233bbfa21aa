"""A match's page, and what its table fetches."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.bans import BOTS_NOTICE, require_good_standing
from accounts.guests import current_player, ensure_player
from accounts.models import User
from games import store
from games.catalogue import CATALOGUE
from games.forms import MatchForm
from games.frames.snapshots import snapshot
from games.frames.wording import PHRASES
from games.history.proofs import deal_proof
from games.history.replays import missed_by
from games.models import Match, Seat
from games.queries import was_taken_back
from games.services.computers import prepare_search_for
from games.services.starting import start_practice
from games.views.responses import bad_choices, too_many_starts


@require_POST
def play(request: HttpRequest, game: str) -> HttpResponse:
    if game not in CATALOGUE:
        raise Http404
    form = MatchForm(request.POST.dict() | {"game": game})
    if not form.is_valid():
        return bad_choices(request, form)
    if refusal := too_many_starts(request):
        return refusal
    player, now, choices = ensure_player(request), timezone.now(), form.cleaned_data
    require_good_standing(player, now)
    if player.is_bot:
        raise PermissionDenied(BOTS_NOTICE)
    return redirect(
        start_practice(
            choices["rules"],
            choices["length"],
            player,
            now,
            level=choices["level"],
            clock=choices["clock"],
        )
    )


@require_safe
@never_cache
def table(request: HttpRequest, match_id: str) -> HttpResponse:
    match, seat = match_and_seat(request, match_id)
    player, now = current_player(request), timezone.now()
    if seat and match.is_live and player:
        require_good_standing(player, now)
        prepare_search_for(match)
    level = next((other.level for other in match.seat_list if not other.user_id), None)
    context = {
        "match": match,
        "game": match.entry,
        "seat": seat,
        "is_link_ended": player and not seat and was_taken_back(player, match.venue),
        "state": snapshot(match, seat.index if seat else None, now),
        "missed": missed_by(seat) if seat and match.waits_for_players else None,
        "phrases": PHRASES,
        "level": level,
        "harder": match.entry.level_above(level) if level else None,
        "opponent": _opponent(match, seat) if seat and request.user.is_authenticated else None,
        "to_follow": _to_follow(match, player) if seat and player else [],
    }
    return render(request, "games/match.html", context)


@require_safe
@never_cache
def own_state(request: HttpRequest, match_id: str) -> JsonResponse:
    """For a player's device that missed the ending. It doesn't make them present."""
    match, seat = match_and_seat(request, match_id)
    if seat is None:
        raise Http404
    return JsonResponse(snapshot(match, seat.index, timezone.now()))


@require_safe
@never_cache
def missed(request: HttpRequest, match_id: str, seen: int) -> JsonResponse:
    _match, seat = match_and_seat(request, match_id)
    if seat is None:
        raise Http404
    return JsonResponse(missed_by(seat, seen))


def match_and_seat(request: HttpRequest, match_id: str) -> tuple[Match, Seat | None]:
    """The match, and the visitor's seat in it if they have one."""
    # First, since a guest who is back may get a seat back by it.
    player = current_player(request)
    try:
        match = store.load(match_id)
    except Match.DoesNotExist:
        raise Http404 from None
    return match, match.seat_of(player.pk if player else None)


def _opponent(match: Match, seat: Seat) -> str | None:
    others = [other.user for other in match.seat_list if other is not seat and other.user]
    return others[0].username if len(others) == 1 and others[0].has_profile else None


def _to_follow(match: Match, player: User) -> list[User]:
    """The other accounts at the table that this one does not follow or block."""
    others = [s.user_id for s in match.seat_list if s.user and s.user.has_profile]
    if not player.has_profile or len(others) < 2:
        return []
    strangers = User.objects.filter(pk__in=others).exclude(pk=player.pk)
    strangers = strangers.exclude(follows_received__follower=player)
    return list(strangers.exclude(blocks_received__blocker=player).order_by("pk"))


@require_safe
@never_cache
def proof(request: HttpRequest, match_id: str, number: int) -> JsonResponse:
    match, seat = match_and_seat(request, match_id)
    if found := deal_proof(match, number, seat.viewpoint(number) if seat else None):
        return JsonResponse(found)
    return JsonResponse({"error": _("There is no proof for that round, or not yet.")}, status=404)
