"""The recipes of `docs/operations.md`, each with a match in play and its players signed in."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.dominoes_site.deployment.commands import dominoes, succeeded, the_one_line
from tests.drills.players import Table
from tests.drills.referee import Referee
from tests.support.programs import Postgres, wait_until
from tests.support.site import Site

pytestmark = pytest.mark.slow

DUMP = ["dumpdata", "--format=jsonl", "--all", "--natural-foreign"]
DUMP += ["-e", "contenttypes", "-e", "auth.permission"]


@pytest.fixture
def own_postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def own_site():
    # No SECRET_KEY, so the sessions hang on the key in DOMINOES_HOME.
    with Site(SECRET_KEY="") as site:
        yield site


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


def test_backing_up_and_restoring_sqlite(own_site, tmp_path):
    copy, new_home = tmp_path / "copy.sqlite3", tmp_path / "home"
    with matches_that_must_survive(own_site):
        succeeded(dominoes("backup", copy, **own_site.environment()))
        own_site.stop()
        assert "File exists" in the_one_line(dominoes("backup", copy, **own_site.environment()))
        new_home.mkdir()
        shutil.copy(copy, new_home / "dominoes.sqlite3")
        shutil.copy(own_site.folder / "secret-key", new_home)
        own_site.variables["DOMINOES_HOME"] = new_home


def test_moving_to_postgresql_then_backing_up_and_restoring_that(own_postgres, own_site, tmp_path):
    def run(*arguments):
        succeeded(dominoes(*arguments, **own_site.environment()))

    def client(program, *arguments):
        subprocess.run([own_postgres.bin / program, *arguments], check=True)

    before, after, dump = (tmp_path / name for name in ("before.jsonl", "after.jsonl", "site.dump"))
    with matches_that_must_survive(own_site):
        own_site.stop()
        run(*DUMP, "-o", before)
        own_site.variables["DATABASE_URL"] = own_postgres.url()
        run("migrate")
        run("loaddata", before)

        client("pg_dump", "--format=custom", "--file", dump, own_postgres.url())
        client("createdb", "--maintenance-db", own_postgres.url(), "restored")
        own_site.variables["DATABASE_URL"] = restored = own_postgres.url("restored")
        client("pg_restore", "--no-owner", "--single-transaction", "--dbname", restored, dump)
        run(*DUMP, "-o", after)
        assert sorted(after.read_text().splitlines()) == sorted(before.read_text().splitlines())
