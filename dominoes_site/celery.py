"""The Celery app and its schedule."""

from celery import Celery

CLOCKS, COMPUTERS, CHORES = QUEUES = ("clocks", "computers", "chores")
#: The queues whose tasks use the expert's search: moves and hints, and reviews.
SEARCHING = frozenset({COMPUTERS, CHORES})


def _every(seconds: float, task: str) -> dict[str, object]:
    # A tick that waited is worthless, and must not pile up behind a stopped worker.
    return {"task": task, "schedule": seconds, "options": {"expires": max(seconds, 1)}}


def create_app(*, set_as_current: bool) -> Celery:
    app = Celery("dominoes", set_as_current=set_as_current)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.conf.update(
        task_ignore_result=True,
        task_default_queue=CHORES,
        task_routes={
            "games.tasks.sweep_clocks": {"queue": CLOCKS},
            "lobby.tasks.tend_tables": {"queue": CLOCKS},
            "games.tasks.play_for_computer": {"queue": COMPUTERS},
            "games.tasks.give_hint": {"queue": COMPUTERS},
        },
        beat_schedule={
            "sweep clocks": _every(0.2, "games.tasks.sweep_clocks"),
            "tend tables": _every(2, "lobby.tasks.tend_tables"),
            "fold tally": _every(60, "ratings.tasks.fold_tally"),
            "purge": _every(600, "dominoes_site.tasks.purge"),
        },
        # The default would keep a file in the working directory.
        beat_scheduler="celery.beat:Scheduler",
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        worker_enable_remote_control=False,
        # One task at a time, in the process itself. For more, start more workers.
        worker_pool="solo",
        worker_concurrency=1,
    )
    app.autodiscover_tasks()
    return app


app = create_app(set_as_current=True)
app.set_default()
