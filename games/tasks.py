import logging
from collections.abc import Iterator
from contextlib import contextmanager

from celery import shared_task
from django.utils import timezone

from games.history import reviewing
from games.services import clock, computers, hints

logger = logging.getLogger(__name__)


@shared_task
def sweep_clocks() -> None:
    clock.sweep(timezone.now, play_for_computer.delay)


@shared_task(expires=clock.COMPUTER_PATIENCE.total_seconds())
def play_for_computer(match_id: str, version: int) -> None:
    with _logging_failure(match_id, "a computer's move"):
        computers.play_turn(match_id, version, timezone.now)


@shared_task(expires=10)
def give_hint(match_id: str, version: int) -> None:
    with _logging_failure(match_id, "a hint"):
        hints.give(match_id, version)


@shared_task
def review_seat(seat_id: int) -> None:
    reviewing.run(seat_id, timezone.now)


@contextmanager
def _logging_failure(match_id: str, what: str) -> Iterator[None]:
    """Celery's own report would not name the match."""
    try:
        yield
    except Exception:
        logger.exception("match=%s failed at %s", match_id, what)
