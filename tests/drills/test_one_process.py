from signal import SIGINT, SIGKILL, SIGTERM

import pytest

from tests.drills.drill import REAL, Failure, run_drill
from tests.drills.players import Table
from tests.drills.stages import one_process
from tests.support.programs import wait_until

FAILURES = {
    "killed": Failure(["site"]),
    "stopped-for-long": Failure(["site"], SIGTERM, REAL),
    "restarted-by-ctrl-c": Failure(["site"], SIGINT, seconds=0),
}


@pytest.fixture(scope="module")
def stage():
    with one_process(services=False) as running:
        yield running


@pytest.mark.parametrize("failure", FAILURES.values(), ids=FAILURES)
def test_a_failure_on_sqlite_costs_nobody_anything(stage, failure):
    run_drill(stage, failure)


def test_a_match_that_nobody_comes_back_to_is_aborted_unrated(stage):
    table = Table.open(stage.referee, stage.ports, "duel", pause=None)
    wait_until(lambda: table.version == 1, "the deal")
    stage.stop(["site"], SIGKILL)
    table.dismiss()
    stage.start(["site"])
    wait_until(lambda: stage.referee("stored", table.id)["reason"], "the ending", seconds=120)
    stored = stage.referee("stored", table.id)
    assert (stored["phase"], stored["reason"]) == ("aborted", "outage")
    assert (stored["moves"], stored["rating_changes"]) == ([], 0)
