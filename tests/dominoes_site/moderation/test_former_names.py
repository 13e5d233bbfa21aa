import pytest
from allauth.account.adapter import get_adapter
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts.models import ReservedName
from dominoes_site.account_data.closing import close_account
from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.forms import RenameForm
from tests.support.accounts import sign_in, sign_up
from tests.support.matches import PASSWORD, make_user
from tests.support.moderation import client_of, decision

NEWCOMERS = "the newcomer's password"


@pytest.fixture(autouse=True)
def _renamed(bob):
    actions.rename(bob, "Robert", decision())


def test_the_old_name_signs_in_and_is_told_the_new_one(client, bob):
    assert "Robert" not in sign_in(client, "bob", "a guess").text
    assertContains(sign_in(client, "BOB", follow=True), "From now on, sign in as: Robert")
    assert get_user(client) == bob
    assert "From now on" not in sign_in(Client(), "robert", follow=True).text


def namesake():
    """An earlier release let anyone take a name that a moderator had taken away."""
    newcomer = make_user("bob")
    newcomer.set_password(NEWCOMERS)
    newcomer.save()
    return newcomer


def test_nobody_can_take_the_old_name_even_once_the_account_is_closed(client, bob):
    assertContains(sign_up(client, "BOB", password=NEWCOMERS), "reserved")
    close_account(bob, timezone.now())
    assertContains(sign_up(client, "bob", password=NEWCOMERS), "reserved")


def test_a_moderator_can_give_the_name_back_but_to_nobody_else(ann, bob):
    asked = {"username": "Bob", "reason": "A mistake"}
    assert "reserved" in str(RenameForm(asked, ann).errors)
    assert RenameForm(asked, bob).is_valid()
    actions.rename(bob, "Bob", decision())
    assert [ReservedName.holds(name, timezone.now()) for name in ("bob", "robert")] == [False, True]


def test_the_password_tells_them_from_whoever_has_the_name_now(client):
    newcomer = client_of(namesake())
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
    namesake()
    assert sign_in(client, "bob", NEWCOMERS).status_code == 302


def test_a_closed_account_has_no_former_name(bob):
    assert get_adapter().accounts_known_as("bob") == [bob]
    close_account(bob, timezone.now())
    assert get_adapter().accounts_known_as("bob") == []
    assert bob.actions_received.values_list("old_name", "new_name").get() == ("", "")
