"""Matches that are played before and after a site's data is moved."""

from contextlib import contextmanager

from tests.drills.players import Table
from tests.drills.referee import Referee
from tests.support.programs import wait_until


@contextmanager
def matches_that_must_survive(site):
    """One is finished and one half played. Afterwards the site must finish that, and a new one."""
    tables = []

    def play(referee, pause):
        kind = "private" if pause else "public"
        tables.append(table := Table.open(referee, [site.port], "all-fives", kind, pause=pause))
        wait_until(lambda: table.version > 2 if pause else table.is_done, "play", seconds=120)

    try:
        with Referee(**site.environment()) as referee:
            play(referee, pause=0)
            play(referee, pause=0.2)
        live = tables[-1]
        live.set_pause(None)
        wait_until(lambda: max(max(p.sent, default=0) for p in live.players) < live.version, "calm")
        yield
        site.start()
        with Referee(**site.environment()) as referee:
            live.set_pause(0)
            play(referee, pause=0)
            wait_until(lambda: live.is_done, "the match to finish", seconds=120)
            for table in tables:
                table.referee = referee
                table.audit()
            assert referee("drift") == []
    finally:
        for table in tables:
            table.dismiss()
