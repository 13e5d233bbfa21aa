"""What `dominoes serve` does for its threads, done for `celery worker` and `celery beat`."""

import threading
from typing import Any

from celery import signals

from dominoes_site import startup
from dominoes_site.celery import SEARCHING
from games.bots import warm_up


@signals.setup_logging.connect
def keep_the_sites_logging(**kwargs: Any) -> None:
    """Celery leaves logging alone if this signal has a receiver."""


@signals.celeryd_after_setup.connect
def prepare_worker(instance: Any, **kwargs: Any) -> None:
    _check("A Celery worker")
    if SEARCHING.intersection(instance.app.amqp.queues.consume_from):
        warm_up()


@signals.beat_init.connect
def prepare_beat(**kwargs: Any) -> None:
    if threading.current_thread() is threading.main_thread():
        _check("Celery beat")


def _check(what: str) -> None:
    startup.check_shared_services(what)
    startup.check_services()
    startup.check_migrated()
