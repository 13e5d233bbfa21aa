from celery import shared_task

from ratings import tally


@shared_task
def fold_tally() -> None:
    tally.fold()
