"""A form sent twice, with the cookies of the first reply and without them."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts.models import User
from tests.support.accounts import choose_password, reset_link, sign_up
from tests.support.matches import PASSWORD, make_user

pytestmark = pytest.mark.django_db
either_way = pytest.mark.parametrize("reply_lost", [True, False])
NEW = {"password1": "six and five", "password2": "six and five"}
CHANGE = "/accounts/password/change/"


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def send_twice(browser, path, typed, reply_lost):
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', browser.get(path).text)
    form, cookies = dict(hidden) | typed, deepcopy(browser.cookies)
    first = browser.post(path, form)
    if reply_lost:
        browser.cookies = cookies
    second = browser.post(path, form)
    assert (second.status_code, second.get("Location")) == (302, first.url)


@either_way
@pytest.mark.parametrize("onward", ["", "?next=/settings/"])
def test_signing_up(browser, client, mailoutbox, reply_lost, onward):
    match_url = client.post("/play/duel/").url
    browser.cookies = client.cookies
    typed = {"username": "ada", "email": "Ada@example.com", **NEW}
    send_twice(browser, f"/accounts/signup/{onward}", typed, reply_lost)
    assert get_user(browser).seats.get().match.get_absolute_url() == match_url
    assert (get_user(browser).username, len(mailoutbox)) == ("ada", 1)


@either_way
def test_signing_in(browser, reply_lost):
    ada = make_user("ada")
    send_twice(browser, "/accounts/login/", {"login": "ada", "password": PASSWORD}, reply_lost)
    assert get_user(browser) == ada


@either_way
def test_changing_a_password(browser, reply_lost):
    browser.force_login(ada := make_user())
    send_twice(browser, CHANGE, {"oldpassword": PASSWORD, **NEW}, reply_lost)
    assert get_user(browser) == ada
    assert get_user(browser).check_password(NEW["password1"])


def test_a_password_that_was_not_changed_is_not_said_to_be(client):
    form = {"username": make_user("ada").username, "oldpassword": PASSWORD, **NEW}
    assert client.post(CHANGE, form).url.startswith("/accounts/login/")
    client.force_login(User.objects.get())
    assertContains(client.post(CHANGE, form | {"oldpassword": "wrong"}), "your current password")


@pytest.mark.parametrize("just_changed", [True, False])
def test_a_wrong_current_password_is_an_error_though_the_new_one_is_right(client, just_changed):
    client.force_login(make_user("ada"))
    form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    if just_changed:
        form |= NEW
        assert client.post(CHANGE, form | {"oldpassword": PASSWORD}).status_code == 302
    form["oldpassword"] = "wrong"
    assertContains(client.post(CHANGE, form), "your current password")
    assert Client().post(CHANGE, form).url.startswith("/accounts/login/")


def test_choosing_a_password_by_a_link(client, mailoutbox):
    client.post("/accounts/password/reset/", {"email": make_user(email="a@example.com").email})
    form_url = choose_password(client, reset_link(mailoutbox[0]), "six and five").request
    assertContains(client.post(form_url["PATH_INFO"], NEW), "sign in with that password")


@pytest.mark.parametrize(
    ("email", "password", "age"),
    [("", "another password", 0), ("other@example.com", PASSWORD, 0), ("", PASSWORD, 6)],
)
def test_anyone_else_is_told_that_the_name_is_taken(client, email, password, age):
    make_user("ada", date_joined=timezone.now() - timedelta(minutes=age))
    assertContains(sign_up(client, "ada", email, password), "already exists")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("path", ["/accounts/login/", "/accounts/signup/"])
def test_a_visitor_still_needs_a_csrf_token(browser, path):
    assert browser.post(path).status_code == 403
