import random

from celery import shared_task
from django.utils import timezone

from lobby.tournaments.services import sweeps
from lobby.tournaments.swiss.matching import pair


@shared_task
def sweep_tournaments() -> None:
    sweeps.sweep(timezone.now, lambda field, rounds: pair(field, rounds, random.Random()))
