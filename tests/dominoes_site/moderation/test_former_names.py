import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from dominoes_site.account_data.closing import close_account
from dominoes_site.moderation import actions
from tests.support.accounts import sign_in, sign_up
from tests.support.matches import PASSWORD
from tests.support.moderation import decision

NEWCOMERS = "the newcomer's password"


@pytest.fixture(autouse=True)
def _renamed(bob):
    actions.rename(bob, "Robert", decision())


def test_the_old_name_signs_in_and_is_told_the_new_one(client, bob):
    assert "Robert" not in sign_in(client, "bob", "a guess").text
    assertContains(sign_in(client, "BOB", follow=True), "From now on, sign in as: Robert")
    assert get_user(client) == bob
    assert "From now on" not in sign_in(Client(), "robert", follow=True).text


def test_the_password_tells_them_from_whoever_has_the_name_now(client):
    sign_up(newcomer := Client(), "bob", password=NEWCOMERS)
    for password, name in [(PASSWORD, "Robert"), (NEWCOMERS, "bob")] * 6:
        client.cookies.clear()
        sign_in(client, "bob", password)
        assert get_user(client).username == name
    assertContains(newcomer.post("/settings/close/", {"password": PASSWORD}), "Incorrect password")


def test_two_names_give_no_more_guesses_than_one(client):
    for name in ("bob", "robert", "bob", "robert", "bob"):
        sign_in(client, name, "a guess")
    for name in ("bob", "robert"):
        assertContains(sign_in(client, name), "Too many failed")
    sign_up(Client(), "bob", password=NEWCOMERS)
    assert sign_in(client, "bob", NEWCOMERS).status_code == 302


def test_a_closed_account_has_no_former_name(client, bob):
    close_account(bob, timezone.now())
    assertContains(sign_in(client, "bob"), "not correct")
