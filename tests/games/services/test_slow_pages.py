"""Nobody is a no-show because the site was slow to bring them their page."""

import asyncio
from types import SimpleNamespace

import pytest

from dominoes_site.web.middleware import PageLimit
from games.realtime import page_times as times
from games.services import uptime
from games.sockets import pages
from tests.support.matches import TEST_PROCESS
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def test_the_first_deal_waits_again_after_a_slow_page():
    scene = Scene()
    scene.wait(5)
    uptime.note_slowness(TEST_PROCESS, scene.now)
    scene.wait(34)
    assert scene.match.is_live
    scene.wait(1)
    assert scene.ending == ("aborted", "no-show", None)


def test_a_site_that_stays_slow_blames_nobody():
    scene = Scene()
    while scene.match.is_live:
        scene.wait(10, step=10)
        uptime.note_slowness(TEST_PROCESS, scene.now)
    assert scene.ending == ("aborted", "outage", None)
    assert not any(seat.no_show_at for seat in scene.match.seat_list)


@pytest.mark.parametrize(("method", "counts"), [("GET", True), ("POST", False)])
def test_a_page_is_slow_while_it_is_overdue(monkeypatch, method, counts):
    seen = []

    async def page(scope, receive, send):
        seen.append(times.page_times.are_slow)
        monkeypatch.setattr(times, "SLOW_SECONDS", 0)
        seen.append(times.page_times.are_slow)

    asyncio.run(PageLimit(page, 1)({"method": method, "headers": []}, None, None))
    assert (seen, times.page_times.are_slow) == ([False, counts], False)


def test_a_crowd_is_told_more_slowly_the_longer_pages_take(monkeypatch):
    clock, told = SimpleNamespace(now=1000.0), []
    fake = SimpleNamespace(monotonic=lambda: clock.now)
    for module in (times, pages):
        monkeypatch.setattr(module, "time", fake)
    monkeypatch.setattr(pages, "page_times", timed := times.PageTimes())

    async def sleep(seconds):
        clock.now += seconds

    monkeypatch.setattr(pages, "asyncio", SimpleNamespace(sleep=sleep))

    def told_in_ten_seconds(page_seconds):
        class Reader(pages.PageSocket):
            async def tell(self, topic):
                told.append(self)
                with timed.timing():
                    clock.now += page_seconds

        notifier, crowd = pages.Notifier(), [Reader() for _ in range(500)]
        for reader in crowd:
            reader.is_open = True
            notifier._line_up(reader, "lobby")
        told.clear()
        asyncio.run(notifier._tell_until(clock.now + 10))
        return len(told)

    for page_seconds in (0.01, 0.1):
        assert 0.2 < told_in_ten_seconds(page_seconds) * page_seconds / 10 < 0.4
