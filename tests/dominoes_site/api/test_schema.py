"""The API against its own OpenAPI schema, in process."""

import pytest
import schemathesis
from django.core.cache import cache
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.bots import token_for
from tests.support.ladders import ban, beat, close, rated, void
from tests.support.matches import make_user
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]


@pytest.fixture
def schema():
    # As Django's own test client does, or each request would close the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def usernames():
    """Players who between them reach every null and every kind of line."""
    ann, banned, closed = (make_user(name) for name in ("ann", "banned", "closed"))
    rated(user=ann, game="all-fives", trophies=2000)
    beat(ann, closed, "draw")
    beat(banned, ann)
    void(beat(ann, banned).id, timezone.now())
    ban(banned)
    close(closed)
    return ["ann", "banned", "closed"]


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")


def test_the_schema_describes_tokens(schema):
    assert schema.raw_schema["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    assert schema.raw_schema["paths"]["/api/v1/me/"]["get"]["security"] == [{"token": []}]
    for token, status in ((token_for(make_user()), 200), ("dom_wrong", 401)):
        headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
        case = schema["/api/v1/me/"]["GET"].Case()
        assert case.call_and_validate(checks=CHECKS, headers=headers).status_code == status


@pytest.mark.slow
def test_no_request_finds_a_server_error_or_a_mismatch(schema, usernames):
    operations = [result.ok() for result in schema.get_all_operations()]
    operations = [operation for operation in operations if "/me/" not in operation.path]
    assert len(operations) == 7
    evening = Evening(5).start()
    evening.lose(evening.crosstable.meetings[0].appearances[0].side.players[0])
    evening.tend()
    season = evening.repeated().tournament.season_id
    for operation in operations:
        statuses = fuzz(operation, usernames, season if "seasons" in operation.path else evening.id)
        assert 200 in statuses, operation.label
        assert operation.path.endswith("/games/") or {400, 404} & statuses, operation.label


def fuzz(operation, usernames, known_id):
    statuses = set()

    def call(case):
        cache.clear()
        # The in-process transport asks for gzip but cannot unpack it.
        response = case.call_and_validate(checks=CHECKS, headers={"Accept-Encoding": "identity"})
        statuses.add(response.status_code)

    cases = [operation.as_strategy()]
    if "{" in operation.path:
        cases.append(operation.as_strategy(generation_mode=GenerationMode.NEGATIVE))
    if "{id}" in operation.path:
        call(operation.Case(path_parameters={"id": known_id}))
    if "{username}" in operation.path:
        for name in usernames:
            call(operation.Case(path_parameters={"username": name}))
        cases.append(operation.as_strategy(path_parameters={"username": usernames[0]}))

    @settings(
        max_examples=40,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(cases))
    def run(case):
        call(case)

    run()
    return statuses
