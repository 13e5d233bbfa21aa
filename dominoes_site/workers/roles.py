"""Running beat and the workers: on threads of `dominoes serve`, or as Celery's own commands."""

import logging
import signal
import threading
from collections.abc import Callable
from typing import Any

import django
from celery import signals
from celery.beat import Service
from celery.worker import WorkController
from django.conf import settings

from dominoes_site.config import startup
from dominoes_site.upkeep import errors
from dominoes_site.workers.queues import BESIDE_CHORES, CHORES, QUEUES, SEARCHING, create_app
from games.bots import loader, warm_up

logger = logging.getLogger(__name__)

BEAT = "beat"
ROLES = (BEAT, *QUEUES)


def start(role: str, on_death: Callable[[str], None]) -> None:
    """Run a role for the life of the process. Should it ever end, `on_death` is told which."""
    # Celery keeps the choice of queues on the app, so each role needs an app of its own.
    app = create_app(set_as_current=False)
    service: Service | WorkController
    if role == BEAT:
        service = Service(app, scheduler_cls=app.conf.beat_scheduler)
    else:
        service = app.WorkController(
            hostname=role,
            queues=[role],
            use_eventloop=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )

    def run() -> None:
        try:
            service.start()
        except Exception:
            logger.exception("The %s thread failed", role)
        finally:
            on_death(role)

    threading.Thread(target=run, name=role, daemon=True).start()
    if role == CHORES:
        for queue in BESIDE_CHORES:
            start(queue, on_death)
    if role in SEARCHING:
        _prepare_search()


def _prepare_search() -> None:
    if settings.REDIS_URL:
        # The players may be at another process, so this one can't see a search coming.
        warm_up()
    else:
        loader.keep_apart(add_games=django.setup)


# What `serve` does for its threads, done for `celery worker` and `celery beat`.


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
            start(queue, on_death=_stop_worker)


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
    startup.refuse_unless_ready()
    errors.counter.start()
