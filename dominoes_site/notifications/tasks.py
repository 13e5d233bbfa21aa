from celery import shared_task
from django.utils import timezone

from dominoes_site.notifications.daily_mail import mail_waiting_turns
from games.queries import waiting_turns


@shared_task
def sweep_pushes() -> None:
    # A site that sends no push is spared the memory of two HTTP clients.
    from accounts.outbox.delivery import deliver  # noqa: PLC0415

    deliver(timezone.now, lambda player: len(waiting_turns(player)))


@shared_task
def sweep_daily_mail() -> None:
    mail_waiting_turns(timezone.now())
