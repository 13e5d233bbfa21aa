from urllib.parse import urlencode

import pytest
from django.contrib.auth import get_user
from django.db import IntegrityError

from accounts.models import User
from tests.support.accounts import choose_password, reset_link, sign_in, sign_up
from tests.support.matches import PASSWORD, make_user

pytestmark = pytest.mark.django_db


def test_an_account_needs_no_email_and_signs_in_under_any_case(client):
    assert sign_up(client, "Ada").url == "/lobby/"
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous
    sign_in(client, "ADA")
    assert get_user(client).username == "Ada"


@pytest.mark.parametrize(
    "username", ["aDA", "<b>", "..", "a b", "аda", "Guest-1", "closed-1", "Computer", "x" * 31]
)
def test_a_taken_reserved_or_odd_username_is_refused(client, username):
    make_user("Ada")
    assert "username" in sign_up(client, username).context["form"].errors
    assert User.objects.count() == 1


def test_the_database_itself_keeps_usernames_unique_in_any_case():
    make_user("Ada")
    with pytest.raises(IntegrityError):
        make_user("ADA")


def test_a_password_can_be_changed(client):
    client.force_login(user := make_user())
    new = {"password1": "six and five", "password2": "six and five"}
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    user.refresh_from_db()
    assert user.check_password("six and five")


def test_a_password_can_be_reset_by_email(client, mailoutbox):
    sign_up(client, "ada", "ada@example.com")
    client.post("/accounts/logout/")
    client.post("/accounts/password/reset/", {"email": "ada@example.com"})
    choose_password(client, reset_link(mailoutbox[-1]), "six and five")
    assert User.objects.get().check_password("six and five")


def test_a_damaged_session_cookie_is_just_a_visitor(client):
    assert (
        client.get("/lobby/", headers={"Cookie": r'sessionid="aaaaaaaaaa\000"'}).status_code == 200
    )


@pytest.mark.parametrize("onward", ["http://[", "//[", "//a]/", "http://a\u2100b/", "//[::g]"])
def test_a_next_that_is_no_url_is_ignored(client, onward):
    query = "?" + urlencode({"next": onward})
    for path in ("login", "signup", "password/reset"):
        assert client.get(f"/accounts/{path}/{query}").status_code == 200
    assert client.get(f"/admin/login/{query}", follow=True).status_code == 200
    assert client.post(f"/accounts/password/reset/{query}", {"email": "a@example.com"}).url
    make_user("ada")
    make_user("bob")
    assert sign_in(client, "ada", QUERY_STRING=query[1:]).url == "/lobby/"
    assert client.post("/players/bob/block/", {"blocked": 1, "next": onward}).url == "/players/bob/"
    for path in ("password/change", "reauthenticate", "logout"):
        assert client.get(f"/accounts/{path}/{query}").status_code == 200
    assert client.post(f"/accounts/logout/{query}").url == "/"
