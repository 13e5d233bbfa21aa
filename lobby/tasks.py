from celery import shared_task
from django.utils import timezone

from lobby import services


@shared_task
def tend_tables() -> None:
    services.tend_tables(timezone.now())
