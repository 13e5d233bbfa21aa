"""Only workers import this, which spares every other process the loading of an HTTP client."""

from celery import shared_task
from django.utils import timezone

from accounts.outbox.delivery import deliver
from dominoes_site.notifications.daily_mail import mail_waiting_turns
from games.queries import waiting_turns


@shared_task
def sweep_pushes() -> None:
    deliver(timezone.now, lambda player: len(waiting_turns(player)))


@shared_task
def sweep_daily_mail() -> None:
    mail_waiting_turns(timezone.now())
