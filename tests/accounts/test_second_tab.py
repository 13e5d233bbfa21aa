"""A second tab's request can set out with the cookies that the first tab is replacing."""

import copy

import pytest
from django.test import Client

from accounts.guests import SESSION_KEY
from tests.support.matches import PASSWORD, make_user

pytestmark = pytest.mark.django_db

NEW = "another long chain"


def second_tab_of(client):
    tab = Client()
    tab.cookies = copy.deepcopy(client.cookies)
    return tab


@pytest.mark.parametrize(
    ("url", "fields"),
    [
        ("/accounts/login/", {"login": "ada", "password": PASSWORD}),
        ("/accounts/signup/", {"username": "ben", "password1": NEW, "password2": NEW}),
    ],
)
def test_a_reply_to_a_guests_old_cookies_changes_none(client, url, fields):
    make_user("ada")
    client.get("/")
    client.post("/play/duel/")
    assert SESSION_KEY in client.session
    tab = second_tab_of(client)
    assert client.post(url, fields).status_code == 302
    assert not tab.get("/lobby/").cookies


def test_a_reply_to_the_cookies_from_before_a_new_password_changes_none(client):
    client.force_login(make_user())
    client.get("/")
    tab = second_tab_of(client)
    fields = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    assert client.post("/accounts/password/change/", fields).status_code == 302
    assert not tab.get("/lobby/").cookies


def test_a_first_visit_gets_its_csrf_cookie(client):
    assert list(client.get("/").cookies) == ["csrftoken"]
