"""What a site with nothing to do is spared. The `idle` benchmark has the figures."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import Mock

import psutil
import pytest
from django.utils import timezone
from kombu import Connection

from dominoes_site.celery import app
from dominoes_site.workers import agenda
from games.bots import loader
from games.models import Kind
from games.services import computers
from lobby.models import Booking
from tests.support.matches import make_user, seconds
from tests.support.programs import wait_until
from tests.support.scene import Scene
from tests.support.site import Site


def test_a_worker_without_redis_is_woken_by_its_message_and_does_not_poll():
    options = {"transport": app.conf.broker_transport}
    options["transport_options"] = {"polling_interval": 3600}
    with Connection(**options) as worker, Connection(**options) as sender:
        queue = worker.SimpleQueue("asleep", no_ack=True)
        with pytest.raises(queue.Empty):
            queue.get(timeout=0.01)
        with ThreadPoolExecutor() as threads:
            message = threads.submit(queue.get, timeout=60)
            sender.SimpleQueue("asleep").put("wake up")
            assert message.result(30).payload == "wake up"


def test_the_clocks_have_work_only_when_a_match_or_their_pulse_is_due(db):
    scene = Scene()
    due = scene.match.due_at
    scene.now = due - seconds(0.1)
    scene.sweep()
    assert not agenda.CLOCKS.has_work(due - seconds(0.001))
    assert agenda.CLOCKS.has_work(due)


@pytest.mark.parametrize(("later", "has_work"), [(0.7, False), (0.8, True), (-60, True)])
def test_the_sweep_keeps_its_pulse_with_no_match_due(db, later, has_work):
    scene = Scene(kind=Kind.PRIVATE, clocked=False)
    assert agenda.CLOCKS.has_work(scene.now + seconds(later)) == has_work


def test_a_private_table_that_nobody_is_near_needs_no_sweep(db, client):
    client.post("/lobby/invite/", {"game": "draw", "clock": "off"})
    assert agenda.TABLES.has_work(timezone.now())
    assert not agenda.TABLES.has_work(Booking.objects.get().present_until + timedelta(minutes=2))


@pytest.mark.parametrize(
    ("kind", "level", "is_wanted"),
    [(Kind.PRACTICE, "easy", True), (Kind.PRIVATE, "expert", True), (Kind.PRIVATE, "easy", False)],
)
def test_the_search_is_kept_for_those_who_may_need_it(db, monkeypatch, kind, level, is_wanted):
    def is_expected(ask):
        monkeypatch.setattr(loader, "_apart", search := Mock())
        ask()
        return search.expect_use.called

    scene = Scene("draw", [make_user()], kind=kind, level=level)
    [seat] = scene.match.people
    asks = (computers.keep_search_for_players, lambda: computers.prepare_search_for(scene.match))
    assert list(map(is_expected, asks)) == [is_wanted] * 2
    scene.resign(seat.index)
    assert not any(map(is_expected, asks))


@pytest.mark.slow
def test_serve_loads_the_search_in_a_child_for_a_practice_match_and_never_itself():
    def has_numba(process):
        return any("llvmlite" in part.path for part in process.memory_maps())

    def has_been_alone():
        time.sleep(0.5)
        return not server.children()

    with Site() as site, site.browser() as browser:
        server = psutil.Process(site.process.pid)
        wait_until(lambda: has_been_alone() and has_been_alone(), "the warm-up", seconds=300)
        browser.post("/play/draw/", follow_redirects=True).raise_for_status()
        [child] = wait_until(server.children, "the search to start")
        wait_until(lambda: has_numba(child), "the search to load")
        assert not has_numba(server)

        server.kill()
        wait_until(lambda: not child.is_running() or child.status() == "zombie", "it to end too")
