from celery import shared_task

from ratings import tally


@shared_task
def sweep_tally() -> None:
    tally.merge()
