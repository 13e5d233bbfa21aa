"""Celery's beat and workers, on threads of the current process."""

import logging
import threading
from collections.abc import Callable

from celery.beat import Service
from celery.worker import WorkController

from dominoes_site.runtime.task_queues import BESIDE_CHORES, CHORES, QUEUES, SEARCHING, create_app
from games.bots import warm_up

logger = logging.getLogger(__name__)

BEAT = "beat"
ROLES = (BEAT, *QUEUES)

#: What this process's threads are running.
started: set[str] = set()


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
    started.add(role)
    if role == CHORES:
        for queue in BESIDE_CHORES:
            start(queue, on_death)
    if role in SEARCHING:
        warm_up()
