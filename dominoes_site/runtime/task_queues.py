"""Celery's queues and schedule."""

from typing import Any

from celery import Celery
from celery.schedules import schedule
from django.conf import settings
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from dominoes_site.runtime import steady_time
from dominoes_site.runtime.redis_breaker import IMPATIENT, breaker_for

CLOCKS, COMPUTERS, CHORES = QUEUES = ("clocks", "computers", "chores")
#: Whoever works `chores` works these queues too, each on a thread that waits for no review.
MAIL, TOURNAMENTS = BESIDE_CHORES = ("mail", "tournaments")
#: The queues whose tasks use the expert's search: moves and hints, and reviews.
SEARCHING = frozenset({COMPUTERS, CHORES})


class ImpatientCelery(Celery):
    """Queueing a task fails quickly while Redis is away, since a page or a socket is waiting."""

    def connection_for_write(self, url: str | None = None, **kwargs: Any) -> Any:
        kwargs["transport_options"] = IMPATIENT | {"max_retries": 0}
        return super().connection_for_write(url, **kwargs)

    def send_task(self, *args: Any, **kwargs: Any) -> Any:
        try:
            with breaker_for(settings.REDIS_URL).guard():
                return super().send_task(*args, **kwargs)
        except RedisError as error:
            raise BrokerError(str(error)) from error


def _every(seconds: float, task: str) -> dict[str, object]:
    return {
        "task": task,
        "schedule": schedule(seconds, nowfun=steady_time.now),
        # A tick that waited is worthless.
        "options": {"expires": max(seconds, 1)},
    }


def create_app(*, set_as_current: bool) -> Celery:
    app = ImpatientCelery("dominoes", set_as_current=set_as_current)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.conf.update(
        task_ignore_result=True,
        # Or beat would schedule the tidying of results.
        result_expires=None,
        task_publish_retry=False,
        task_default_queue=CHORES,
        task_routes={
            "games.tasks.sweep_clocks": {"queue": CLOCKS},
            "lobby.tasks.tend_tables": {"queue": CLOCKS},
            "lobby.tournaments.tasks.tend_tournaments": {"queue": TOURNAMENTS},
            "games.tasks.play_for_computer": {"queue": COMPUTERS},
            "games.tasks.give_hint": {"queue": COMPUTERS},
            "dominoes_site.runtime.mail.send_letter": {"queue": MAIL},
        },
        beat_schedule={
            "sweep clocks": _every(0.2, "games.tasks.sweep_clocks"),
            "tend tables": _every(2, "lobby.tasks.tend_tables"),
            "tend tournaments": _every(1, "lobby.tournaments.tasks.tend_tournaments"),
            "fold tally": _every(60, "ratings.tasks.fold_tally"),
            "purge": _every(600, "dominoes_site.account_data.tasks.purge"),
        },
        beat_scheduler="dominoes_site.runtime.scheduler:ConsiderateScheduler",
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        worker_enable_remote_control=False,
        # One task at a time, in the process itself. For more, start more workers.
        worker_pool="solo",
        worker_concurrency=1,
    )
    app.autodiscover_tasks()
    return app
