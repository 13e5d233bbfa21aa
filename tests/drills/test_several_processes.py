from signal import SIGINT, SIGSTOP, SIGTERM

import pytest

from tests.drills.drill import LONG, REAL, Failure, run_drill
from tests.drills.players import Table
from tests.drills.stages import health, several_processes
from tests.support.programs import wait_until

WEB = ["web 1", "web 2"]
BEATS = ["beat 1", "beat 2"]
PROCESSES = ["clocks", "computers", *BEATS, *WEB]
FAILURES = {
    "one-web-process": Failure(["web 1"], is_total=False),
    "one-web-process-stopped": Failure(["web 1"], SIGTERM, is_total=False),
    "one-web-process-frozen": Failure(["web 1"], SIGSTOP, is_total=False),
    "every-web-process": Failure(WEB),
    "clocks-worker": Failure(["clocks"]),
    "computers-worker": Failure(["computers"], seconds=0, is_total=False),
    "beat": Failure(BEATS),
    "redis": Failure(["redis"]),
    "redis-restarted": Failure(["redis"], seconds=0),
    "redis-frozen": Failure(["redis"], SIGSTOP, LONG),
    "postgresql": Failure(["postgresql"]),
    "postgresql-restarted": Failure(["postgresql"], SIGINT, seconds=0),
    "postgresql-frozen": Failure(["postgresql"], SIGSTOP, LONG),
    "both-services-for-long": Failure(["redis", "postgresql"], seconds=REAL),
    "everything": Failure([*PROCESSES, "redis", "postgresql"]),
}


@pytest.fixture(scope="module")
def stage():
    with several_processes() as running:
        yield running


def test_with_two_beats_a_turn_times_out_once(stage):
    table = Table.open(stage.referee, stage.ports, "duel", pause=None)
    try:
        wait_until(lambda: table.version == 1, "the deal")
        stage.referee("hurry", [table.id], 0)
        wait_until(lambda: table.version > 1, "the timeout")
        table.set_pause(0)
        wait_until(lambda: table.is_done, "the match to finish")
    finally:
        table.dismiss()
    moves = [move["text"] for move in stage.referee("stored", table.id)["moves"]]
    assert (moves[0], moves.count("timeout")) == ("timeout", 1)


@pytest.mark.parametrize("failure", FAILURES.values(), ids=FAILURES)
def test_a_failure_costs_nobody_anything(stage, failure):
    run_drill(stage, failure)


@pytest.mark.parametrize(
    ("victim", "name"), [("postgresql", "database"), ("redis", "redis"), ("clocks", "sweep")]
)
def test_the_health_check_names_what_failed(stage, victim, name):
    stage.stop([victim], SIGINT)
    try:
        wait_until(lambda: name in health(stage.web[0]).json()["failed"], f"{name} to be missed")
        assert health(stage.web[0]).status_code == 503
    finally:
        stage.start([victim])
