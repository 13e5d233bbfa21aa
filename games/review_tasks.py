from celery import shared_task
from django.utils import timezone

from games.services import reviewing


@shared_task
def review_seat(seat_id: int) -> None:
    reviewing.run(seat_id, timezone.now)
