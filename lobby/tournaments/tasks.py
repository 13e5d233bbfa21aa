from celery import shared_task
from django.utils import timezone

from lobby.tournaments.services.tending import tend
from lobby.tournaments.swiss.apart import pair_apart


@shared_task
def tend_tournaments() -> None:
    tend(timezone.now, pair_apart)
