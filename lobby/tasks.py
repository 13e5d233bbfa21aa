from celery import shared_task
from django.utils import timezone

from lobby.services import sweeps


@shared_task
def sweep_tables() -> None:
    sweeps.sweep_tables(timezone.now())
