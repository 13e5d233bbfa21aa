import pytest

from tests.drills.drill import Failure, cases, run_drill
from tests.drills.stages import one_process

FAILURES = {
    "site": Failure(["site"]),
    "redis": Failure(["redis"]),
    "postgresql": Failure(["postgresql"]),
    "everything": Failure(["site", "redis", "postgresql"]),
}


@pytest.fixture(scope="module")
def stage():
    with one_process(services=True) as running:
        yield running


@pytest.mark.parametrize(("failure", "outage"), cases(FAILURES, short=[]))
def test_a_failure_on_postgresql_and_redis_costs_nobody_anything(stage, failure, outage):
    run_drill(stage, failure, outage)
