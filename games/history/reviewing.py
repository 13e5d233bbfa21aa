"""Asking for a review of a seat, and running it."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from games.bots import Review, review_match, warm_up
from games.bots.loader import is_warming
from games.history.replays import has_replay
from games.models import Seat, SeatReview
from games.queries import record_of
from games.refusals import Refusal, RefusedError

Status = SeatReview.Status

#: A job that shows no sign of life for this long is taken to be lost.
PATIENCE = timedelta(seconds=60)
REPORT_EVERY = timedelta(seconds=0.4)
PENDING_A_PLAYER = 2


def review_of(seat: Seat, now: datetime) -> SeatReview | None:
    """The seat's review, if one was asked for. A lost job reads as failed."""
    review = SeatReview.objects.filter(seat=seat).first()
    if review and _is_lost(review, now):
        review.status = Status.FAILED
    return review


def result_of(review: SeatReview | None) -> Review | None:
    is_done = review and review.status == Status.DONE
    return Review.from_json(review.result) if review and is_done else None


def needs_asking(seat: Seat, now: datetime, renew: bool = False) -> bool:
    """With `renew`, also if the review that there is lacks its prospects."""
    review = review_of(seat, now)
    if result := result_of(review):
        return renew and result.prospects is None
    return review is None or review.status == Status.FAILED


def ask(seat: Seat, now: datetime, enqueue: Callable[[int], object], renew: bool = False) -> None:
    """Queue a review, unless there is one already or one is on its way."""
    if not has_replay(seat.match):
        raise RefusedError(Refusal.NOT_ALLOWED, _("Only a match that is over can be reviewed."))
    earlier = review_of(seat, now)
    if not needs_asking(seat, now, renew):
        return
    pending = SeatReview.objects.filter(seat__user=seat.user_id, status__in=SeatReview.PENDING)
    if sum(not _is_lost(review, now) for review in pending) >= PENDING_A_PLAYER:
        message = _("Your other reviews are still being worked out. Ask again when one is ready.")
        raise RefusedError(Refusal.TOO_FAST, message)
    if not _mark_queued(seat, earlier, now):
        return
    try:
        enqueue(seat.pk)
    except Exception:
        SeatReview.objects.filter(seat=seat, status=Status.QUEUED).update(status=Status.FAILED)
        raise


def is_any_waiting(now: datetime) -> bool:
    """Whether somebody has just asked for a review, to which other chores should give way."""
    return SeatReview.objects.filter(status=Status.QUEUED, alive_at__gt=now - PATIENCE).exists()


def run(seat_id: int, clock: Callable[[], datetime]) -> None:
    """Do a queued review. Of two jobs for one seat, the second finds nothing to do."""
    row = SeatReview.objects.filter(seat=seat_id)
    reported_at = clock()
    if not row.filter(status=Status.QUEUED).update(status=Status.RUNNING, alive_at=reported_at):
        return
    running = row.filter(status=Status.RUNNING)

    def report(done: int, total: int) -> None:
        nonlocal reported_at
        if (now := clock()) - reported_at >= REPORT_EVERY:
            reported_at = now
            running.update(percent=100 * done // total, alive_at=now)

    try:
        # Left to itself the search would compile in this process, and stall any sockets in it.
        warm_up()
        while is_warming():
            report(0, 1)
            time.sleep(0.05)
        seat = Seat.objects.select_related("match").get(pk=seat_id)
        stood_in = seat.match.moves.filter(seat=seat.index, by_computer=True)
        # Each deal and move raises the version by one, so a version is also a position's index.
        skip = {version - 1 for version in stood_in.values_list("version", flat=True)}
        review = review_match(record_of(seat.match), seat.index, report, skip)
    except Exception:
        running.update(status=Status.FAILED)
        raise
    row.update(status=Status.DONE, percent=100, alive_at=clock(), result=review.to_json())


def _mark_queued(seat: Seat, earlier: SeatReview | None, now: datetime) -> bool:
    """False if another request got there first."""
    fresh = {"status": Status.QUEUED, "percent": 0, "asked_at": now, "alive_at": now}
    if earlier is None:
        return SeatReview.objects.get_or_create(seat=seat, defaults=fresh)[1]
    unchanged = SeatReview.objects.filter(seat=seat, alive_at=earlier.alive_at)
    return bool(unchanged.update(**fresh))


def _is_lost(review: SeatReview, now: datetime) -> bool:
    if review.status not in SeatReview.PENDING or now - review.alive_at < PATIENCE:
        return False
    # A queued job is only waiting its turn for as long as those ahead of it are moving.
    ahead = SeatReview.objects.filter(asked_at__lt=review.asked_at, alive_at__gt=now - PATIENCE)
    return review.status == Status.RUNNING or not ahead.exists()
