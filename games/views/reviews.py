import logging
from datetime import datetime
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from kombu.exceptions import OperationalError

from accounts import limits
from games.bots import Judgement, Review
from games.frames.reasons import advice_to_json, explain
from games.history import reviewing
from games.history.replays import has_replay
from games.models import Seat, SeatReview
from games.refusals import RefusedError
from games.tasks import review_seat
from games.views.table import match_and_seat

logger = logging.getLogger(__name__)

#: For a player whose other reviews are still on their way.
ASK_AGAIN_SECONDS = 10


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, match_id: str) -> JsonResponse:
    """The visitor's own review. A POST asks for it."""
    match, seat = match_and_seat(request, match_id)
    if seat is None:
        return _error(_("Only its players can have a match reviewed."), 403)
    if not match.entry.has_reviews:
        return _error(_("This game has no reviews."), 404)
    if not has_replay(match):
        return _error(_("Only a match that is over can be reviewed."), 409)
    now = timezone.now()
    if request.method == "POST" and reviewing.needs_asking(seat, now):
        try:
            limits.spend(review=limits.address_of(request))
            reviewing.ask(seat, now, review_seat.delay)
        except limits.OverLimitError as over:
            message = _("Too many reviews have been asked for from here just now.")
            return _too_many(f"{message} {over.advice}", over.seconds)
        except RefusedError as refusal:
            return _too_many(refusal.message, ASK_AGAIN_SECONDS)
        except OperationalError as error:
            logger.warning("match=%s a review could not be queued: %s", match.id, error)
            return _error(_("Reviews are unavailable just now. Try again in a minute."), 503)
    return JsonResponse(review_status(seat, now))


def review_status(seat: Seat, now: datetime) -> dict[str, Any]:
    stored = reviewing.review_of(seat, now)
    if stored is None:
        return {"status": "none", "percent": 0, "review": None}
    done = stored.status == SeatReview.Status.DONE
    result = _review(Review.from_json(stored.result)) if done else None
    return {"status": stored.status, "percent": stored.percent, "review": result}


def _review(result: Review) -> dict[str, Any]:
    return {
        "chances": list(result.chances),
        "judgements": [_judgement(judgement) for judgement in result.judgements],
        "accuracy": result.accuracy,
        "deal_luck": result.deal_luck,
        "draw_luck": result.draw_luck,
        "cost": round(result.cost, 4),
    }


def _judgement(judgement: Judgement) -> dict[str, Any]:
    better = judgement.better
    return {
        "position": judgement.position,
        "played": str(judgement.played),
        "grade": judgement.grade,
        "loss": judgement.loss,
        "better": better and {**advice_to_json(better), "message": explain(better)},
    }


def _too_many(message: str, seconds: int) -> JsonResponse:
    response = _error(message, 429)
    response["Retry-After"] = seconds
    return response


def _error(message: str, status: int) -> JsonResponse:
    return JsonResponse({"error": message}, status=status)
