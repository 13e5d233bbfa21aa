"""Celery's beat and workers, on threads of the current process."""

import threading

from celery.beat import Service

from dominoes_site.celery import COMPUTERS, create_app
from games.bots import warm_up


def start_beat() -> None:
    service = Service(create_app(set_as_current=False))
    threading.Thread(target=service.start, name="beat", daemon=True).start()


def start_worker(queue: str) -> None:
    # Celery keeps the choice of queues on the app, so each worker needs an app of its own.
    worker = create_app(set_as_current=False).WorkController(
        hostname=queue,
        queues=[queue],
        pool_cls="solo",
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    threading.Thread(target=worker.start, name=queue, daemon=True).start()
    if queue == COMPUTERS:
        warm_up()
