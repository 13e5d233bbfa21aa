"""The recipes of `docs/operating/backups.md`, each with a live match and its players signed in."""

import os
import re
import subprocess
from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from django.core import serializers

from tests.dominoes_site.deployment.commands import dominoes, succeeded, the_one_line
from tests.drills.survivors import matches_that_must_survive
from tests.support.programs import ROOT, Postgres
from tests.support.site import Site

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


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def is_private(path):
    return path.stat().st_mode & 0o077 == 0


def test_the_backup_alone_brings_back_matches_accounts_and_guests(own_site, tmp_path):
    backup, home = tmp_path / "site.backup", tmp_path / "home"
    with own_site.browser() as guest:
        table = guest.post("/play/duel/").headers["location"]
    with matches_that_must_survive(own_site):
        succeeded(dominoes("backup", backup, **own_site.environment()))
        own_site.stop()
        own_site.variables["DOMINOES_HOME"] = home
        restored = dominoes("restore", backup, **own_site.environment())
        assert the_one_line(restored, status=0).startswith("Restored")
        assert sorted(path.name for path in home.iterdir()) == ["dominoes.sqlite3", "secret-key"]
        assert all(map(is_private, [backup, home, *home.iterdir()]))
    with own_site.socket(f"/ws{table}", session=guest.cookies["sessionid"]) as socket:
        assert socket.next("state")["seat"] == 0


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

        manual = (ROOT / "docs/operating/backups.md").read_text()
        recipe = re.search(r"^.*pg_dump .*$", manual, re.M)[0]
        path = f"{own_postgres.bin}{os.pathsep}{os.environ['PATH']}"
        shell = {"PATH": path, "DATABASE_URL": own_postgres.url()}
        subprocess.run(recipe, shell=True, cwd=tmp_path, env=shell, check=True)
        assert (is_private(before), is_private(dump)) == (True, True)
        client("createdb", "--maintenance-db", own_postgres.url(), "restored")
        own_site.variables["DATABASE_URL"] = restored = own_postgres.url("restored")
        client("pg_restore", "--no-owner", "--single-transaction", "--dbname", restored, dump)
        run(*DUMP, "-o", after)
        assert sorted(after.read_text().splitlines()) == sorted(before.read_text().splitlines())


def test_a_dump_rounds_no_time():
    moment = datetime(2030, 1, 1, microsecond=123456, tzinfo=UTC)
    dump = serializers.serialize("jsonl", [Session("key", "", moment)])
    assert [row.object.expire_date for row in serializers.deserialize("jsonl", dump)] == [moment]
