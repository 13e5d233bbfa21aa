"""What `dominoes serve` does for its threads, done for `celery worker` and `celery beat`."""

import signal
import threading
from typing import Any

from celery import signals

from dominoes_site.runtime import background, startup
from dominoes_site.runtime.task_queues import BESIDE_CHORES, CHORES, SEARCHING
from games.bots import warm_up


@signals.setup_logging.connect
def keep_the_sites_logging(**kwargs: Any) -> None:
    """Celery leaves logging alone if this signal has a receiver."""


@signals.celeryd_after_setup.connect
def prepare_worker(instance: Any, **kwargs: Any) -> None:
    _check("A Celery worker")
    if SEARCHING.intersection(instance.app.amqp.queues.consume_from):
        warm_up()


@signals.worker_ready.connect
def work_beside_chores(sender: Any, **kwargs: Any) -> None:
    if _is_standalone() and CHORES in sender.app.amqp.queues.consume_from:
        for queue in BESIDE_CHORES:
            background.start(queue, on_death=_stop_worker)


@signals.beat_init.connect
def prepare_beat(**kwargs: Any) -> None:
    if _is_standalone():
        _check("Celery beat")


def _is_standalone() -> bool:
    return threading.current_thread() is threading.main_thread()


def _stop_worker(dead_role: str) -> None:
    signal.raise_signal(signal.SIGTERM)


def _check(what: str) -> None:
    startup.check_shared_services(what)
    startup.check_services()
    startup.check_migrated()
