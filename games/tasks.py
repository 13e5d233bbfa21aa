from celery import shared_task
from django.utils import timezone

from games.services import clock, computers


@shared_task
def sweep_clocks() -> None:
    clock.sweep(timezone.now, play_for_computer.delay)


@shared_task(expires=clock.COMPUTER_PATIENCE.total_seconds())
def play_for_computer(match_id: str, version: int) -> None:
    computers.play_turn(match_id, version, timezone.now)


@shared_task(expires=10)
def give_hint(match_id: str, version: int) -> None:
    computers.give_hint(match_id, version)
