"""Authenticator codes, and every way in that must ask for one. Passkeys need a browser."""

import re
from io import StringIO

import pytest
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts import recovery
from dominoes_site.account_data.closing import close_account
from dominoes_site.moderation import actions
from dominoes_site.moderation.models import Action
from tests.support.accounts import choose_password, sign_in, sign_up
from tests.support.matches import PASSWORD, make_user
from tests.support.moderation import client_of, decision, make_moderator
from tests.support.second_factors import code_for, give_app

ASK, CONFIRM = "/accounts/2fa/authenticate/", "/accounts/2fa/reauthenticate/"
ADD, REMOVE = "/accounts/2fa/totp/activate/", "/accounts/2fa/totp/deactivate/"
NEW_PASSWORD = "another long password"
#: Too long to be any code.
WRONG = {"code": "1234567"}

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return give_app(make_user("ann"))


def is_signed_in(client):
    return client.get("/settings/").status_code == 200


def add_app(client):
    """The backup codes."""
    assert client.get(ADD).url.startswith("/accounts/reauthenticate/")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    key = client.get(ADD).context["form"].secret
    assertContains(client.get(ADD), key)
    assertContains(client.post(ADD, WRONG), "not accepted")
    page = client.post(ADD, {"code": code_for(key)}, follow=True)
    assert client.post(ADD, {"code": code_for(key)}).url == "/accounts/2fa/"
    return re.findall(r"<code>(\d{8})</code>", page.text)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("email", ["", "unconfirmed@example.com"])
def test_any_account_adds_an_app_and_gets_backup_codes_that_work_once(client, mailoutbox, email):
    sign_up(client, "ann", email)
    mailoutbox.clear()
    codes = add_app(client)
    assert len(set(codes)) == 10
    told = ["Your two-step sign-in at Dominoes has changed"] if email else []
    assert [mail.subject for mail in mailoutbox] == told
    for works in (True, False):
        sign_in(other := Client(), "ann")
        other.post(ASK, {"code": codes[0]})
        assert is_signed_in(other) == works


def at_full_width(code):
    return "".join(chr(ord(digit) + 0xFEE0) for digit in code)


@pytest.mark.parametrize("as_typed", [str, " ".join, at_full_width])
def test_signing_in_takes_a_code_however_it_is_typed_but_only_once(client, ann, as_typed):
    assert sign_in(client, "ann", QUERY_STRING="next=/puzzles/").url == ASK
    assert not is_signed_in(client)
    code = code_for()
    assert client.post(ASK, {"code": as_typed(code)}).url == "/puzzles/"
    assert is_signed_in(client)
    sign_in(onlooker := Client(), "ann")
    assertContains(onlooker.post(ASK, {"code": code}), "not accepted")


def test_wrong_codes_are_counted_by_account_on_both_forms(client, ann, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"wrong_code": (2, 3600)}
    sign_in(client, "ann")
    client.post(ASK, WRONG, REMOTE_ADDR="192.0.2.1")
    client_of(ann).post(CONFIRM, WRONG)
    assertContains(client.post(ASK, {"code": code_for()}), "Too many wrong codes. Try again in")
    assert not is_signed_in(client)


@pytest.mark.parametrize("credential", ["", "1", "[]", "{}", '{"response": 1}', "?"])
def test_what_is_no_passkey_signs_nobody_in(client, ann, credential):
    assert client.post("/accounts/2fa/webauthn/login/", {"credential": credential}).url
    sign_in(client, "ann")
    assert client.post(ASK, {"credential": credential}).status_code == 200
    assert not is_signed_in(client)


def by_reset_link(client, account, rf):
    choose_password(client, actions.make_reset_link(account, decision()), NEW_PASSWORD)


def by_recovery_code(client, account, rf):
    recovery.keep(rf.get("/"), account, "CODE", None, timezone.now())
    form = {"code": "CODE", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client.post("/accounts/password/recover/", form)


def by_a_change_sent_twice(client, account, rf):
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    for sender in (client_of(account), client):
        sender.post("/accounts/password/change/", form | {"username": account.username})


def by_a_sign_up_sent_twice(client, account, rf):
    account.set_password(NEW_PASSWORD)
    account.save()
    assert sign_up(client, account.username, password=NEW_PASSWORD).status_code == 302


@pytest.mark.parametrize(
    "renew", [by_reset_link, by_recovery_code, by_a_change_sent_twice, by_a_sign_up_sent_twice]
)
def test_a_new_password_is_not_enough(client, ann, rf, renew):
    renew(client, ann, rf)
    assert not is_signed_in(client)
    assert sign_in(client, "ann", NEW_PASSWORD).url == ASK


def test_the_password_neither_opens_the_admin_nor_removes_the_app(client):
    moderator = give_app(make_moderator("mod"))
    client.post("/admin/login/", {"username": "mod", "password": PASSWORD})
    assert not is_signed_in(client)

    desk = client_of(moderator)
    desk.post("/accounts/reauthenticate/", {"password": PASSWORD})
    desk.post("/accounts/recovery-code/", {"password": PASSWORD})
    assert desk.get("/admin/", follow=True).request["PATH_INFO"] == CONFIRM
    assert desk.post(REMOVE).url.startswith(CONFIRM)
    assert desk.post(CONFIRM, {"code": code_for(), "next": "/admin/"}).url == "/admin/"
    assert desk.get("/admin/").status_code == 200
    assert Authenticator.objects.exists()
    assert [desk.post(REMOVE).url for _ in range(2)] == ["/accounts/2fa/"] * 2
    assert not Authenticator.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_on_https_staff_add_one_first_and_a_command_rescues_them(settings):
    desk = client_of(make_moderator("mod"))
    assert desk.get("/admin/").status_code == 200
    settings.HTTPS = True
    for answer in (desk.get("/admin/"), desk.post("/admin/moderation/welcome/", {"text": "Hi"})):
        assert answer.url == "/accounts/2fa/"
    assertContains(desk.get("/accounts/2fa/"), "Before you can moderate")
    add_app(desk)
    assert desk.get("/admin/").status_code == 200

    call_command("remove_second_factors", "MOD", stdout=(printed := StringIO()))
    assert printed.getvalue() == "mod now signs in with a password alone.\n"
    assert Action.objects.filter(kind="rescue", player__username="mod").exists()
    desk = Client()
    assert sign_in(desk, "mod").url == "/lobby/"
    assert desk.get("/admin/").url == "/accounts/2fa/"
    with pytest.raises(CommandError, match="No account"):
        call_command("remove_second_factors", "nobody")


def test_someone_who_is_rescued_while_asked_for_a_code_is_asked_for_their_password(client, ann):
    assert sign_in(client, "ann").url == ASK
    desk = client_of(ann)
    actions.remove_second_factors(ann, decision())
    assert client.get(ASK, follow=True).request["PATH_INFO"] == "/accounts/login/"
    assert desk.get(CONFIRM, follow=True).request["PATH_INFO"] == "/accounts/reauthenticate/"
    sign_in(client, "ann")
    assert is_signed_in(client)


def test_a_member_is_asked_for_a_code_on_a_closed_site(client, ann, settings):
    settings.MEMBERS_ONLY = True
    sign_in(client, "ann")
    assert client.get("/lobby/").status_code == 302
    client.post(ASK, {"code": code_for()})
    assert client.get("/lobby/").status_code == 200


def test_closing_the_account_ends_them(ann):
    close_account(ann, timezone.now())
    assert not Authenticator.objects.exists()
