"""That the load test runs and tidies up. Its figures are for `docs/operating/performance.md`."""

import json
import os
import subprocess
import sys

import psycopg
import pytest
import redis
from django.core.management import CommandError, call_command

from dominoes_site.loadtest.players import within_the_clock
from tests.support.programs import ROOT, Redis

FIGURES = {"moves_per_second", "web_cpu_ms_per_move", "p50_ms", "p99_ms", "errors"}


def figures_of(home, *flags, **variables):
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "dominoes_site.settings", "DOMINOES_HOME": home}
    command = [sys.executable, ROOT / "manage.py", "loadtest", "--matches=2", "--seconds=3"]
    done = subprocess.run(
        [*command, "--json", *flags], env=env | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "%|" not in done.stderr, "a progress bar was written to a pipe"
    return json.loads(done.stdout)


def run(home, *flags, **variables):
    figures = figures_of(home, *flags, **variables)
    assert figures.keys() >= FIGURES
    assert figures["moves"] > 0
    assert figures["errors"] == 0, figures["error_causes"]
    return figures


def test_it_plays_on_a_database_of_its_own(tmp_path):
    figures = run(tmp_path, "--stored=3", "--waiting=3", "--spectators=2")
    assert figures["layout"] == "one process, SQLite"
    assert not list(tmp_path.glob("*.sqlite3"))


@pytest.mark.parametrize("crowd", ["--visitors=3", "--entrants=6"])
def test_it_times_other_pages_beside_a_crowd(tmp_path, crowd):
    figures = figures_of(tmp_path, crowd, "--seconds=5")
    assert (figures["errors"], figures["refetches_per_second"] > 0) == (0, True)
    assert figures["page_time_ratio"] > 0


def test_on_shared_servers_it_leaves_nothing_behind(tmp_path, postgres):
    def contents():
        with psycopg.connect(postgres.url()) as server:
            databases = server.execute("SELECT datname FROM pg_database").fetchall()
            tables = server.execute(
                "SELECT * FROM pg_tables WHERE schemaname = 'public'"
            ).fetchall()
        return databases, tables

    before = contents()
    with Redis() as broker:
        flags = ["--game=mexican-train", "--from-round=2", "--bystander"]
        figures = run(tmp_path, *flags, DATABASE_URL=postgres.url(), REDIS_URL=broker.url)
        assert redis.Redis.from_url(broker.url).keys() == []
    assert (figures["layout"], contents()) == ("one web process, PostgreSQL and Redis", before)
    assert figures["bystander_cpu_ms_per_move"] is not None


@pytest.mark.parametrize(("deadline", "pause"), [(None, 3), (115, 3), (103, 2), (100.4, 0)])
def test_a_player_hurries_when_the_clock_is_low(deadline, pause):
    assert within_the_clock(3, deadline, now=100) == pause


@pytest.mark.parametrize(
    "flag", ["--matches=0", "--pace=-1", "--seconds=nan", "--from-round=2", "--waiting=-1"]
)
def test_a_senseless_flag_is_named(flag):
    with pytest.raises(CommandError, match=flag.partition("=")[0]):
        call_command("loadtest", flag)
