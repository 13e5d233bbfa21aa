"""Beat's ticks are not sent for nothing, and neither pile up nor follow the machine's clock."""

from datetime import timedelta

import pytest
from celery import Celery
from celery.beat import Service
from django.db import OperationalError, connection
from django.utils import timezone
from redis import Redis

from dominoes_site.config import process
from dominoes_site.workers import agenda
from dominoes_site.workers.queues import CLOCKS, create_app
from tests.support.matches import keep_site_up
from tests.support.programs import wait_until


@pytest.fixture
def scheduler(db, settings, redis):
    settings.REDIS_URL = settings.CELERY_BROKER_URL = redis.url
    with create_app(set_as_current=False) as app:
        scheduler = Service(app, scheduler_cls=app.conf.beat_scheduler).scheduler
        yield scheduler
        scheduler.close()


@pytest.fixture
def queues(redis):
    with Redis.from_url(redis.url) as server:
        yield server


def test_ticks_wait_in_a_short_queue_and_go_on_when_a_worker_has_emptied_it(scheduler, queues):
    def tick():
        scheduler.apply_entry(scheduler.schedule["sweep clocks"], scheduler.producer)
        return queues.llen(CLOCKS)

    wait_until(lambda: tick() == 20, "the queue to fill")
    assert {tick() for _ in range(50)} == {20}
    queues.delete(CLOCKS)
    assert wait_until(tick, "another tick") == 1


def test_ticks_go_on_when_the_clock_is_set_back(scheduler, queues, monkeypatch):
    def has_ticked():
        scheduler.tick()
        return queues.delete(CLOCKS)

    wait_until(has_ticked, "a first tick")
    true_time = Celery.now
    monkeypatch.setattr(Celery, "now", lambda app: true_time(app) - timedelta(minutes=10))
    wait_until(has_ticked, "another tick", seconds=20)


def test_beat_sleeps_right_up_to_the_next_sweep(scheduler, monkeypatch):
    now = process.steady_now()
    for entry in scheduler.schedule.values():
        entry.last_run_at = now - timedelta(seconds=0.195)
        monkeypatch.setattr(entry.schedule, "nowfun", lambda: now)
    assert scheduler.tick() == pytest.approx(0.005, abs=0.001)


def queued_by_frequent_sweeps(scheduler, queues):
    for entry in scheduler.schedule.values():
        if entry.task in agenda.BY_TASK:
            scheduler.apply_entry(entry, scheduler.producer)
    return sum(queues.llen(key) for key in queues.scan_iter(_type="list"))


def test_no_frequent_sweep_is_queued_with_nothing_to_do(scheduler, queues, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    keep_site_up(now)
    assert queued_by_frequent_sweeps(scheduler, queues) == 0


def test_every_sweep_is_queued_if_beat_cannot_ask_the_database(scheduler, queues, monkeypatch):
    def fail(*arguments):
        raise OperationalError

    monkeypatch.setattr(connection, "close", lambda: None)
    with connection.execute_wrapper(fail):
        assert queued_by_frequent_sweeps(scheduler, queues) == len(agenda.BY_TASK)
