import gc
import os
import random
import string
from contextlib import ExitStack

import pytest
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.utils import translation

from tests.support.programs import Postgres, Redis, find_program
from tests.support.site import Site

#: Each starts a server or needs the compiled search.
SLOW_FIXTURES = {"jobs", "redis", "site"}


def pytest_configure():
    """One sentence, in place of hundreds of skips that could pass for success."""
    if settings.ON_POSTGRES and not (find_program("initdb") and find_program(*Redis.programs)):
        pytest.exit(
            "The tests did NOT run on PostgreSQL, as that needs PostgreSQL and Redis installed.",
            returncode=1 if os.environ.get("CI") else 0,
        )


def pytest_itemcollected(item):
    """Sort a test by the fixtures that it uses, so that nobody has to remember a marker."""
    if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
        item.add_marker("both_databases")
    if SLOW_FIXTURES & set(item.fixturenames):
        item.add_marker("slow")


def pytest_collection_finish():
    """Or the collector would look through all that was imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Under CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _same_luck_each_run(request, monkeypatch):
    """Deals, seats and pairings that are made in this process follow from the test's name."""
    seed = request.node.nodeid + os.environ.get("TEST_SEED", "")
    luck = random.Random(seed)
    monkeypatch.setattr(random, "SystemRandom", lambda: luck)
    # A deal also depends on its match's id.
    monkeypatch.setattr(
        "games.models.match.get_random_string",
        lambda length: "".join(luck.choices(string.ascii_letters + string.digits, k=length)),
    )
    random.seed(seed)


@pytest.fixture(autouse=True)
def _forget_language():
    """The test client leaves its last request's language active."""
    translation.deactivate()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if settings.ON_POSTGRES:
        connection.settings_dict["PORT"] = request.getfixturevalue("postgres").port


@pytest.fixture(scope="session")
def django_db_setup(django_db_modify_db_settings, django_test_environment, django_db_blocker):
    """Made whenever a fixture asks for it. It needs no teardown: its server or folder goes."""
    with django_db_blocker.unblock():
        connection.creation.create_test_db(verbosity=0, autoclobber=True)
    yield
    with django_db_blocker.unblock():
        connection.close()
        if settings.ON_POSTGRES:
            connection.close_pool()


@pytest.fixture(scope="module")
def site_variables():
    """A module overrides this to give its `site` more environment variables."""
    return {}


@pytest.fixture(scope="module")
def site(request, site_variables, django_db_setup, django_db_blocker):
    """A running `dominoes serve` on the test database, which its tests may use through the ORM.

    It lasts for a module, whose tests must not be marked `django_db`.
    """
    database = connection.settings_dict["NAME"]
    with ExitStack() as stack, django_db_blocker.unblock():
        services = {"DATABASE_URL": f"sqlite:///{database}"}
        if settings.ON_POSTGRES:
            services = {
                "DATABASE_URL": request.getfixturevalue("postgres").url(database),
                "REDIS_URL": stack.enter_context(Redis()).url,
            }
        with Site(**services, **site_variables) as running:
            yield running
            log = running.log
        call_command("flush", interactive=False, verbosity=0)
    assert "Traceback" not in log, log
