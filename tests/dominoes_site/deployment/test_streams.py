"""A stream goes at its reader's pace, and a reader who stalls holds nothing that others need."""

from contextlib import ExitStack

import httpx
import pytest
from django.conf import settings

from tests.support.long_stream.urls import MOST_PIECES, PIECE
from tests.support.programs import wait_until

pytestmark = pytest.mark.both_databases


@pytest.fixture(scope="module")
def site_variables():
    return {"DJANGO_SETTINGS_MODULE": "tests.support.long_stream.settings"}


@pytest.fixture
def reader(site):
    headers = {"Accept-Encoding": "identity"}
    with httpx.Client(base_url=site.url, headers=headers, trust_env=False, timeout=60) as client:
        yield client


def test_stalled_readers_hold_no_slot_no_connection_and_little_memory(reader):
    with ExitStack() as stack:
        opened = [
            stack.enter_context(reader.stream("GET", "/stream/?stall=600"))
            for _ in range(settings.PAGE_THREADS + 1)
        ]
        # Streams take turns, so by the end of this one the others have had as long.
        assert sum(map(len, opened[-1].iter_bytes())) == MOST_PIECES * len(PIECE)
        progress = reader.get("/progress/").json()
    *stalled, _read = progress["streams"][-len(opened) :]
    assert all(stream["pieces"] < MOST_PIECES / 2 for stream in stalled)
    assert not any(stream["has_connection"] for stream in stalled)
    assert progress["pages_waiting"] == 1


def test_a_reader_who_stalls_for_too_long_gets_a_broken_stream(reader):
    with reader.stream("GET", "/stream/?stall=1") as response:
        wait_until(lambda: reader.get("/progress/").json()["streams"][-1]["is_over"], "the end")
        with pytest.raises(httpx.TransportError):
            response.read()
