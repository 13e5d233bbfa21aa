"""Working the evidence out, a little at a time."""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import islice
from statistics import quantiles

from django.core.cache import cache
from django.db import transaction
from django.db.models import F, Max, Sum

from accounts.models import User
from dominoes_site.moderation import farming
from dominoes_site.moderation.fair_play import subjects
from dominoes_site.moderation.models import Evidence, JudgedSeat, Report
from games.bots.choices import real_choices
from games.bots.loader import is_warming
from games.history.reviewing import is_any_waiting
from games.models import Seat
from games.queries import record_of
from ratings.models import Outcome, Rating, RatingChange

logger = logging.getLogger(__name__)

#: A sweep begins no step once it has run this long. A step judges one seat of one match.
BUDGET = timedelta(seconds=1.5)
CHOICES_A_MATCH = 60
#: A player's latest matches are judged until either of these is reached.
ENOUGH_CHOICES, ENOUGH_MATCHES = 300, 100
CAUGHT_UP = "fair-play-caught-up"


def sweep(clock: Callable[[], datetime]) -> None:
    began = clock()
    news = _news(began)
    if cache.get(CAUGHT_UP) == news or is_warming() or is_any_waiting(began):
        return
    for rating in _outdated(began):
        for _step in _work_out(rating, clock):
            if (now := clock()) - began >= BUDGET or is_any_waiting(now):
                return
    cache.set(CAUGHT_UP, news, timeout=None)


def _news(now: datetime) -> list[object]:
    """This changes with every result, void and report, and with who is left off the ladders."""
    return [
        RatingChange.objects.aggregate(Max("pk")),
        Report.objects.aggregate(Max("pk")),
        Rating.objects.filter(hidden_until__gt=now).count(),
    ]


def _outdated(now: datetime) -> list[Rating]:
    """Reported players first, and then whoever has waited longest."""
    urgent = subjects.reported(Report.objects.all())
    wanted = set(urgent)
    for game in subjects.rated_games():
        wanted |= subjects.leaders(game, now) | subjects.sample(game, now)
    ratings = subjects.ratings().filter(pk__in=wanted)
    ordered = ratings.order_by(F("evidence__worked_out_at").asc(nulls_first=True), "pk")
    outdated = ordered.exclude(pk__in=ratings.filter(evidence__through=F("latest_change")))
    return sorted(outdated, key=lambda rating: rating.pk not in urgent)


def _work_out(rating: Rating, clock: Callable[[], datetime]) -> Iterator[None]:
    """Yields after each step. If it is left there, the next call repeats none of them."""
    through = rating.changes.latest("pk").pk
    results = rating.changes.filter(kind=RatingChange.Kind.RESULT).order_by("-pk")
    latest = list(results.values_list("match_id", flat=True)[:ENOUGH_MATCHES])
    seats = Seat.objects.filter(user=rating.user_id, match__in=latest).order_by("-match__ended_at")
    known = JudgedSeat.objects.in_bulk(list(seats.values_list("pk", flat=True)))
    evidence = Evidence(rating=rating, through=through)
    times: list[int] = []
    for seat in seats:
        if evidence.choices >= ENOUGH_CHOICES:
            break
        if not (judged := known.get(seat.pk)):
            judged = _judge(seat)
            _keep(judged, rating)
            yield
        evidence.choices += judged.choices
        evidence.agreed += judged.agreed
        times += judged.times
    evidence.timed, evidence.spread = len(times), _spread(times)
    _add_gains(evidence)
    evidence.worked_out_at = clock()
    _keep(evidence, rating)
    yield


@transaction.atomic
def _keep(row: Evidence | JudgedSeat, rating: Rating) -> None:
    """Unless the account has been closed meanwhile."""
    if User.objects.select_for_update(no_key=True).filter(pk=rating.user_id, is_active=True):
        row.save()


def _judge(seat: Seat) -> JudgedSeat:
    match, judged = seat.match, JudgedSeat(seat=seat)
    # Each deal and move raises the version by one, so a move's is that of the position it leads to.
    moves, record = {move.version: move for move in match.moves.all()}, record_of(match)
    choices = real_choices(record, seat.index)
    their_own = (choice for choice in choices if not moves[choice.position + 1].by_computer)
    try:
        for choice in islice(their_own, CHOICES_A_MATCH):
            if match.entry.has_reviews:
                judged.agreed += choice.is_the_experts()
                judged.choices += 1
            # The time of a deal is not kept, so a round's first move has nothing to count from.
            if before := moves.get(choice.position):
                taken = (moves[choice.position + 1].played_at - before.played_at).total_seconds()
                # Anything else spans an outage, or a clock that was set back.
                if match.clocked and 0 <= taken <= match.turn_seconds:
                    judged.times.append(round(1000 * taken))
    except Exception:
        # Or this one match would hold up everyone's evidence for ever.
        logger.exception("match=%s could not be judged to its end", match.id)
    return judged


def _spread(times: list[int]) -> float:
    if len(times) < 2:
        return 0
    low, median, high = quantiles(times, method="inclusive")
    return (high - low) / max(median, 1)


def _add_gains(evidence: Evidence) -> None:
    """In Partners a win counts in full against each of the two who lost."""
    rating = evidence.rating
    wins = farming.standing_wins().filter(user=rating.user_id, match__game=rating.game)
    by_opponent = wins.values_list("loser").annotate(gain=Sum("elo_change", default=0))
    if most := by_opponent.order_by("-gain", "loser").first():
        evidence.opponent_id, evidence.gain_from_opponent = most
    voided = rating.changes.filter(kind=RatingChange.Kind.VOID).values("match_id")
    won = rating.changes.filter(kind=RatingChange.Kind.RESULT, outcome=Outcome.WIN)
    gain = won.exclude(match_id__in=voided).aggregate(gain=Sum("elo_change", default=0))["gain"]
    evidence.wins, evidence.gain = rating.wins, gain
