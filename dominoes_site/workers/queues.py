"""Celery's queues and schedule."""

from contextlib import suppress
from typing import Any

from celery import Celery
from celery.beat import ScheduleEntry, Scheduler
from celery.schedules import schedule
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from dominoes_site.config import process
from dominoes_site.config.redis_clients import IMPATIENT, breaker_for

CLOCKS, COMPUTERS, CHORES = QUEUES = ("clocks", "computers", "chores")
#: Whoever works `chores` works these queues too, each on a thread that waits for no review.
MAIL, PUSHES, TOURNAMENTS = BESIDE_CHORES = ("mail", "pushes", "tournaments")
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
        "schedule": schedule(seconds, nowfun=process.steady_now),
        # A sweep that waited is worthless.
        "options": {"expires": max(seconds, 1)},
    }


def create_app(*, set_as_current: bool) -> Celery:
    app = ImpatientCelery("dominoes", set_as_current=set_as_current)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.conf.update(
        imports=["dominoes_site.notifications.tasks"],
        task_ignore_result=True,
        # Or beat would schedule the tidying of results.
        result_expires=None,
        task_publish_retry=False,
        task_default_queue=CHORES,
        task_routes={
            "games.tasks.sweep_clocks": {"queue": CLOCKS},
            "lobby.tasks.sweep_tables": {"queue": CLOCKS},
            "lobby.tournaments.tasks.sweep_tournaments": {"queue": TOURNAMENTS},
            "games.tasks.play_for_computer": {"queue": COMPUTERS},
            "games.tasks.give_hint": {"queue": COMPUTERS},
            "accounts.outbox.tasks.sweep_outbox": {"queue": MAIL},
            "dominoes_site.notifications.tasks.sweep_pushes": {"queue": PUSHES},
        },
        beat_schedule={
            "sweep clocks": _every(0.2, "games.tasks.sweep_clocks"),
            "sweep tables": _every(2, "lobby.tasks.sweep_tables"),
            "sweep tournaments": _every(1, "lobby.tournaments.tasks.sweep_tournaments"),
            "sweep outbox": _every(2, "accounts.outbox.tasks.sweep_outbox"),
            "sweep pushes": _every(1, "dominoes_site.notifications.tasks.sweep_pushes"),
            "sweep daily mail": _every(600, "dominoes_site.notifications.tasks.sweep_daily_mail"),
            "sweep tally": _every(60, "ratings.tasks.sweep_tally"),
            "sweep fair play": _every(15, "dominoes_site.moderation.tasks.sweep_fair_play"),
            "sweep unused": _every(600, "dominoes_site.account_data.tasks.sweep_unused"),
            "sweep upkeep": _every(10, "dominoes_site.upkeep.tasks.sweep_upkeep"),
        },
        beat_scheduler="dominoes_site.workers.queues:ConsiderateScheduler",
        broker_transport=None if settings.REDIS_URL else "dominoes_site.workers.broker:Transport",
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        worker_enable_remote_control=False,
        # One task at a time, in the process itself. For more, start more workers.
        worker_pool="solo",
        worker_concurrency=1,
    )
    app.autodiscover_tasks()
    return app


#: No sweep joins a queue that is this long. A healthy `clocks` queue holds one or two.
LONGEST_QUEUE = 20


def _may_have_work(task: str) -> bool:
    from dominoes_site.workers import agenda  # noqa: PLC0415 (Celery reads this before the models)

    try:
        return task not in agenda.BY_TASK or agenda.BY_TASK[task].has_work(timezone.now())
    except DatabaseError:
        # The sweep will report it, unless only this connection was lost.
        connection.close()
        return True


class ConsiderateScheduler(Scheduler):
    """Queues no sweep that has nothing to do, or that no worker is taking.

    Only a worker discards an expired task, so without one they would pile up for ever.
    """

    def schedules_equal(self, old_schedules: Any, new_schedules: Any) -> bool:
        """The schedule never changes, and Celery's own would compare all of it at every tick."""
        return True

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms early for every sweep, and spins until it is due."""
        return n

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        if not _may_have_work(str(entry.task)):
            return
        queue = self.app.amqp.router.route({}, str(entry.task))["queue"]
        # The breaker reports an outage once, and not at every sweep.
        with suppress(RedisError, BrokerError), breaker_for(settings.REDIS_URL).guard():
            if producer.channel.queue_declare(queue.name).message_count < LONGEST_QUEUE:
                super().apply_entry(entry, producer)
