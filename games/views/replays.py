from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import Move
from games.history.replays import FIRST, Replay, has_replay
from games.views.reviews import review_status
from games.views.table import match_and_seat


@require_safe
@never_cache
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    match, seat = match_and_seat(request, match_id)
    if not has_replay(match):
        return redirect(match)
    played = Replay(match, seat.index if seat else None)
    context = {
        "match": match,
        "game": match.entry,
        "seat": seat,
        "state": played.position(played.clamp(_wanted_move(request))),
        "outline": {"deals": played.deals, "last": played.last},
        "review": review_status(seat, timezone.now()) if seat and seat.may_be_reviewed else None,
    }
    return render(request, "games/replay.html", context)


@require_safe
@never_cache
def replay_round(request: HttpRequest, match_id: str, number: int) -> JsonResponse:
    match, seat = match_and_seat(request, match_id)
    if has_replay(match) and (states := Replay(match, seat.index if seat else None).round(number)):
        return JsonResponse({"states": states})
    return JsonResponse({"error": _("There is no replay of that round, or not yet.")}, status=404)


@require_safe
@never_cache
def round_ending(request: HttpRequest, match_id: str, number: int) -> JsonResponse:
    """A finished round as its summary showed it, even while the match goes on."""
    match, seat = match_and_seat(request, match_id)
    if 1 <= number <= len(match.state.results):
        return JsonResponse(Replay(match, seat.index if seat else None).ending_of(number))
    return JsonResponse({"error": _("There is no replay of that round, or not yet.")}, status=404)


@require_safe
@never_cache
def mistakes(request: HttpRequest, match_id: str) -> HttpResponse:
    """The moves that the visitor's review marked, to be tried again."""
    match, seat = match_and_seat(request, match_id)
    review = seat and seat.may_be_reviewed and review_status(seat, timezone.now())["review"]
    marked = [each for each in review["judgements"] if each["better"]] if review else []
    if not (seat and review and marked and review["prospects"]):
        return redirect(reverse("games:replay", args=[match.id], fragment="review"))
    played = Replay(match, seat.index)
    states = played.at({each["position"] for each in marked})
    context = {
        "match": match,
        "game": match.entry,
        "state": states[0],
        "outline": {"deals": played.deals, "last": played.last},
        "mistakes": [
            {
                "state": state,
                "judgement": each,
                "prospects": review["prospects"][str(each["position"])],
                "reasons": played.reasons(each["position"], Move.parse(each["played"])),
            }
            for state, each in zip(states, marked, strict=True)
        ],
    }
    return render(request, "games/mistakes.html", context)


def _wanted_move(request: HttpRequest) -> int:
    try:
        return int(request.GET.get("move", FIRST))
    except ValueError:
        return FIRST
