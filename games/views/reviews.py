import logging
from collections.abc import Sequence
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
from games.frames.wording import advice_to_json, explain_better
from games.history import reviewing
from games.history.replays import has_replay
from games.models import Seat
from games.refusals import RefusedError
from games.tasks import review_seat
from games.views.responses import json_error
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
        return json_error(_("Only its players can have a match reviewed."), 403)
    if not match.entry.has_reviews:
        return json_error(_("This game has no reviews."), 404)
    if not seat.may_be_reviewed:
        return json_error(_("There is no review of a match that you joined by a link."), 403)
    if not has_replay(match):
        return json_error(_("Only a match that is over can be reviewed."), 409)
    now, renew = timezone.now(), "renew" in request.POST
    if request.method == "POST" and reviewing.needs_asking(seat, now, renew):
        try:
            limits.spend(review=limits.address_of(request))
            reviewing.ask(seat, now, review_seat.delay, renew)
        except limits.OverLimitError as over:
            message = _("Too many reviews have been asked for from here just now.")
            return json_error(f"{message} {over.advice}", 429, retry_after=over.seconds)
        except RefusedError as refusal:
            return json_error(refusal.message, 429, retry_after=ASK_AGAIN_SECONDS)
        except OperationalError as error:
            logger.warning("match=%s a review could not be queued: %s", match.id, error)
            return json_error(_("Reviews are unavailable just now. Try again in a minute."), 503)
    return JsonResponse(review_status(seat, now))


def review_status(seat: Seat, now: datetime) -> dict[str, Any]:
    stored = reviewing.review_of(seat, now)
    if stored is None:
        return {"status": "none", "percent": 0, "review": None}
    result = reviewing.result_of(stored)
    return {
        "status": stored.status,
        "percent": stored.percent,
        "review": result and _review(result),
    }


def _review(result: Review) -> dict[str, Any]:
    prospects = {
        str(position): [each._asdict() | {"move": str(each.move)} for each in moves]
        for position, moves in (result.prospects or {}).items()
    }
    return {
        "chances": list(result.chances),
        "judgements": [_judgement(each, result.chances) for each in result.judgements],
        "accuracy": result.accuracy,
        "deal_luck": result.deal_luck,
        "draw_luck": result.draw_luck,
        "cost": round(result.cost, 4),
        "prospects": None if result.prospects is None else prospects,
    }


def _judgement(judgement: Judgement, chances: Sequence[float]) -> dict[str, Any]:
    better = judgement.better
    message = better and explain_better(better, chances[judgement.position], judgement.loss)
    return {
        "position": judgement.position,
        "played": str(judgement.played),
        "grade": judgement.grade,
        "loss": judgement.loss,
        "better": better and {**advice_to_json(better), "message": message},
    }
