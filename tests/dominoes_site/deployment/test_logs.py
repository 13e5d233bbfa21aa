"""Logs name the match, and never a hidden tile or a secret."""

import io
import logging

import pytest
from django.db import IntegrityError, OperationalError, transaction
from django.middleware.common import CommonMiddleware
from django.utils import timezone

from games import tasks
from games.models import Match
from games.services import clock, computers
from tests.dominoes_site.deployment.links import ADDRESSES, SECRET, visit_every_link
from tests.support.matches import deal, keep_site_up, new_match, seconds

pytestmark = pytest.mark.django_db


@pytest.fixture
def log():
    """What the site's own handler writes."""
    [handler] = [handler for handler in logging.root.handlers if handler.name == "console"]
    stream = io.StringIO()
    before = handler.setStream(stream)
    yield stream
    handler.setStream(before)


@pytest.fixture
def match():
    return deal(new_match())


def assert_no_tiles(log, match):
    # The time at the start of a line has digits and dashes too.
    words = set(log.getvalue().replace('"', " ").replace("'", " ").split())
    assert words.isdisjoint(str(tile) for hand in match.state.hands for tile in hand)


def failing_with(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def test_a_database_error_does_not_quote_its_row(log, match):
    hands = " ".join(str(tile) for hand in match.state.hands for tile in hand)
    with pytest.raises(IntegrityError) as failure, transaction.atomic():
        Match.objects.filter(pk=match.pk).update(position=hands, version=-1)
    # As Daphne and `on_commit` do, with the exception in the message too.
    logging.getLogger("daphne").error("Failed: %s", failure.value, exc_info=failure.value)
    assert "Failed: IntegrityError\nTraceback" in log.getvalue()
    assert_no_tiles(log, match)


def test_a_match_that_breaks_the_sweep_is_named(log, match, monkeypatch):
    monkeypatch.setattr(clock, "advance", failing_with(ValueError(match.position)))
    later = timezone.now() + seconds(60)
    keep_site_up(later)
    clock.sweep(lambda: later, print)
    assert f"match={match.id} could not be advanced" in log.getvalue()
    assert_no_tiles(log, match)


def test_a_failed_computer_names_its_match(log, match, monkeypatch):
    monkeypatch.setattr(computers, "play_turn", failing_with(KeyError(match.position)))
    tasks.play_for_computer.apply([match.id, 1])
    assert f"match={match.id} failed at a computer's move" in log.getvalue()
    assert_no_tiles(log, match)


def test_celerys_own_report_quotes_nothing(log, match, monkeypatch):
    monkeypatch.setattr(clock, "sweep", failing_with(ValueError(match.position)))
    tasks.sweep_clocks.apply()
    assert "raised unexpected: ValueError\nTraceback" in log.getvalue()
    assert_no_tiles(log, match)


def test_an_outage_is_one_line_without_a_password(log, monkeypatch):
    error = OperationalError("no way to postgres://me:hunter2@db/dominoes\nDETAIL: more")
    monkeypatch.setattr(clock, "sweep", failing_with(error))
    tasks.sweep_clocks.apply()
    [line] = log.getvalue().splitlines()
    assert line.endswith("OperationalError: no way to postgres://me:[hidden]@db/dominoes")


def test_a_strange_host_name_is_one_line(log, client):
    assert client.get("/jsi18n/", headers={"host": "other.test"}).status_code == 400
    [line] = log.getvalue().splitlines()
    assert "other.test" in line


def test_a_page_that_fails_is_named_without_its_secret(log, client, monkeypatch):
    monkeypatch.setattr(CommonMiddleware, "process_request", failing_with(ValueError()))
    client.raise_request_exception = False
    assert visit_every_link(client) == {500}
    for shown in ("/guest/[hidden]", "/matches/4fJx0qLr8ZpA/[hidden]", "/accounts/login/"):
        assert f"Internal Server Error: {shown}\n" in log.getvalue()
    assert SECRET not in log.getvalue()


def test_a_warning_that_quotes_a_whole_address_is_cut_short(log):
    for address in ADDRESSES:
        # As Daphne's does when a visitor gives up on a page that hangs.
        logging.getLogger("daphne.server").warning("<WebRequest uri=%s> took too long", address)
        logging.getLogger("lobby").warning("Came from https://localhost%s", address)
    assert log.getvalue().count("[hidden]") == 2 * len(ADDRESSES)
    assert SECRET not in log.getvalue()
