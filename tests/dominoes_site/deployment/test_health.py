"""`/healthz` and `/ping`."""

import asyncio
import socket
from contextlib import ExitStack

import pytest
from django.conf import settings
from django.utils import timezone

from dominoes_site.web import health
from tests.support.matches import keep_site_up, seconds
from tests.support.programs import wait_until
from tests.support.site import Site

PAGE = b"GET /leaderboards/duel/ HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def report(transactional_db, monkeypatch):
    """As it would be at a given time. A busy machine must not pass for a failed database."""
    monkeypatch.setattr(health, "PATIENCE_SECONDS", 60)
    return lambda now: asyncio.run(health.report(lambda: now))


def test_it_reports_the_age_of_the_last_sweep(report):
    keep_site_up(now := timezone.now())
    assert report(now + seconds(2)) == {
        "status": "ok",
        "failed": [],
        "database": "ok",
        "redis": "unused",
        "sweep": "ok",
        "sweep_age_seconds": 2.0,
    }


def test_a_sweep_fails_it_if_it_is_missing_or_old_or_lies_ahead(report):
    now = timezone.now()
    assert report(now)["failed"] == ["sweep"]
    keep_site_up(now)
    for offset in (60, -600):
        assert report(now + seconds(offset))["failed"] == ["sweep"]


def test_both_answer_while_services_hang_and_pages_are_stuck(postgres, empty_database, redis):
    services = {"DATABASE_URL": postgres.url(empty_database), "REDIS_URL": redis.url}
    with Site(**services) as site, site.browser() as browser:
        wait_until(lambda: browser.get("/healthz").status_code == 200, "health")
        with postgres.frozen(), ExitStack() as stack:
            for _ in range(10 * settings.PAGE_THREADS):
                stack.enter_context(socket.create_connection(("127.0.0.1", site.port))).send(PAGE)
            # More often than there are threads to hold up.
            for _ in range(3):
                answer = browser.get("/healthz")
                assert (answer.status_code, answer.json()["database"]) == (503, "failed")
                assert browser.get("/ping").status_code == 204
            with redis.frozen():
                assert browser.get("/healthz").json()["failed"] == ["database", "redis"]
        wait_until(lambda: browser.get("/healthz").status_code == 200, "health to return")
