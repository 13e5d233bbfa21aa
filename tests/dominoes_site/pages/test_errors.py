import pytest
from django.core.exceptions import PermissionDenied
from django.shortcuts import render
from django.test import Client
from django.views import defaults


@pytest.fixture
def visit(client, db):
    """A request that has been through the middleware."""
    return client.get("/robots.txt").wsgi_request


def test_500_needs_neither_a_session_nor_the_database(rf):
    response = defaults.server_error(rf.get("/"))
    assert "We dropped the tiles" in response.text
    assert 'href="/"' in response.text


@pytest.mark.django_db
def test_an_unknown_host_gets_the_400_page(client):
    response = client.get("/", headers={"host": "unknown.invalid"})
    assert response.status_code == 400
    assert "Error 400" in response.text


@pytest.mark.parametrize(
    ("reason", "shown"), [("No <b>entry</b>", "No &lt;b&gt;entry"), ("", "have permission")]
)
def test_403_gives_its_reason_as_text(visit, reason, shown):
    assert shown in defaults.permission_denied(visit, PermissionDenied(reason)).text


@pytest.mark.parametrize(
    ("context", "shown"), [({"message": "Wait <1 min"}, "Wait &lt;1 min"), ({}, "too many tries")]
)
def test_429_gives_its_message_as_text(visit, context, shown):
    assert shown in render(visit, "429.html", context).text


@pytest.mark.django_db
def test_a_stale_form_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post("/play/duel/")
    assert response.status_code == 403
    assert "reload the page" in response.text
