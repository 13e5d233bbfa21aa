from celery import shared_task
from django.utils import timezone

from dominoes_site.moderation.fair_play import gathering


@shared_task
def sweep_fair_play() -> None:
    gathering.sweep(timezone.now)
