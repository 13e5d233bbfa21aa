import pytest

from tests.drills.drill import LONG, Failure, run_drill
from tests.drills.stages import one_process

FAILURES = {
    "redis": Failure(["redis"], seconds=LONG),
    "postgresql": Failure(["postgresql"], seconds=LONG),
    "everything": Failure(["site", "redis", "postgresql"], seconds=0),
}


@pytest.fixture(scope="module")
def stage():
    with one_process(services=True) as running:
        yield running


@pytest.mark.parametrize("failure", FAILURES.values(), ids=FAILURES)
def test_a_failure_on_postgresql_and_redis_costs_nobody_anything(stage, failure):
    run_drill(stage, failure)
