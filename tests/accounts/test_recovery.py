import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core import serializers
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts import recovery
from accounts.models import RecoveryCode, User
from dominoes_site.account_data.closing import close_account
from tests.support.accounts import choose_password, reset_link, sign_in, sign_up, visitor
from tests.support.matches import PASSWORD, make_user

pytestmark = pytest.mark.django_db
MAKE, USE = "/accounts/recovery-code/", "/accounts/password/recover/"
NEW = "six and five"
OFFER = "get a recovery code</a>"
REFUSED = "That code is mistyped, or it no longer works."


def open_form(client):
    hidden = re.findall(
        r'type="hidden" name="(seed|replaces)" value="(.*?)"', client.get(MAKE).text
    )
    return dict(hidden) | {"password": PASSWORD}


def code_in(response):
    found = re.search(r'id="code" value="(.*?)"', response.text)
    return found and found[1]


def make_code(client):
    return code_in(client.post(MAKE, open_form(client)))


def use(code, password=NEW, **extra):
    form = {"code": code, "password1": password, "password2": password}
    return Client().post(USE, form, follow=True, **extra)


def password_is(password):
    return User.objects.get(username="ada").check_password(password)


@pytest.fixture
def ada():
    return visitor(make_user("ada"))


@pytest.fixture
def no_mail(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    settings.MAY_PRINT_MAIL = False


@pytest.mark.parametrize(("email", "is_offered"), [("", True), ("ada@example.com", False)])
def test_signing_up_leads_to_play_with_an_offer_on_the_way(client, email, is_offered):
    assert sign_up(client, "ada", email).url == "/lobby/"
    assert (OFFER in client.get("/lobby/").text) == is_offered
    assertNotContains(client.get("/lobby/"), OFFER)


def test_the_offer_does_not_hold_up_a_match_under_way(client):
    match_url = client.post("/play/duel/").url
    form = {"username": "ada", "password1": NEW, "password2": NEW, "next": match_url}
    assert client.post("/accounts/signup/", form).url == match_url
    assertContains(client.get(match_url), OFFER)


def test_an_address_is_no_help_on_a_site_with_no_mail(client, no_mail):
    assertContains(client.get("/accounts/password/reset/"), f'href="{USE}"')
    assertContains(client.get(sign_up(client, "ada", "ada@example.com").url), OFFER)


def test_removing_the_address_brings_the_offer():
    ada = visitor(make_user(email="a@example.com"))
    form = {"action_remove": "", "email": "a@example.com", "password": PASSWORD}
    assertContains(ada.post("/accounts/email/", form, follow=True), OFFER)


def test_it_is_offered_at_signing_in_only_while_there_is_none(ada):
    code = make_code(ada)
    assertNotContains(sign_in(Client(), "ada", follow=True), OFFER)
    use(code)
    assertContains(sign_in(Client(), "ada", NEW, follow=True), OFFER)


def test_making_one_takes_an_account_and_its_password(ada, client):
    assert client.post(MAKE, {"password": PASSWORD}).url.startswith("/accounts/login/")
    assertContains(ada.get("/settings/"), f'href="{MAKE}"')
    assert not code_in(ada.post(MAKE, open_form(ada) | {"password": "wrong"}))
    assert not RecoveryCode.objects.exists()


def test_it_is_shown_once_and_not_stored(ada):
    response = ada.post(MAKE, open_form(ada))
    code = code_in(response)
    assert re.fullmatch(r"([0-9A-HJKMNP-TV-Z]{4}-){4}[0-9A-HJKMNP-TV-Z]{4}", code)
    assert "no-store" in response["Cache-Control"]
    stored = serializers.serialize("json", [*RecoveryCode.objects.all(), *User.objects.all()])
    for text in (stored, repr(dict(ada.session)), ada.get(MAKE).text, ada.get("/settings/").text):
        assert code.replace("-", "") not in text.replace("-", "")


def test_using_it_resets_the_password_once(client, mailoutbox):
    ada = visitor(make_user("ada", email="ada@example.com"))
    assertContains(client.get("/accounts/password/reset/"), f'href="{USE}"')
    code = make_code(ada)
    assertContains(use(code), "Sign in as ada with your new password")
    assert get_user(ada).is_anonymous
    assertContains(use(code, "somebody else’s"), REFUSED)
    assert password_is(NEW)
    assert [mail.subject for mail in mailoutbox] == [
        "Your Dominoes account has a new recovery code",
        "Your Dominoes password has changed",
    ]
    assert code not in mailoutbox[0].body


@pytest.mark.parametrize(
    "typed",
    [
        "01ab-cdef-ghjk-mnpq-rst1",
        "  01AB CDEF GHJK MNPQ RST1 ",
        "01ABCDEFGHJKMNPQRST1",
        "Ol\u200bAB\u2013CDEF\u2014GHJK.MNPQ\u00a0RSTi",
    ],
)
def test_it_may_be_typed_as_people_type(rf, typed):
    recovery.keep(rf.get("/"), make_user("ada"), "01AB-CDEF-GHJK-MNPQ-RST1", None, timezone.now())
    use(typed)
    assert password_is(NEW)


@pytest.mark.parametrize("typed", ["", "-", "\0", "ada", "x" * 5000])
def test_nonsense_changes_nothing(ada, typed):
    make_code(ada)
    assertContains(use(typed), "errorlist")
    assert password_is(PASSWORD)


def test_a_weak_password_does_not_use_it_up_or_tell_that_it_is_right(ada):
    code = make_code(ada)
    for tried in (code, "wrong"):
        assert list(use(tried, "short").context["form"].errors) == ["password1"]
    use(code)
    assert password_is(NEW)


def test_guessing_is_limited_and_locks_nobody_else_out(ada, settings):
    code = make_code(ada)
    for _ in range(settings.RATE_LIMITS["use_recovery_code"][0]):
        assertContains(use("AAAA-AAAA-AAAA-AAAA-AAAA"), REFUSED)
    assert use(code).status_code == 429
    use(code, REMOTE_ADDR="192.0.2.7")
    assert password_is(NEW)


def test_a_new_code_ends_the_old(ada):
    old, new = make_code(ada), make_code(ada)
    assertContains(use(old), REFUSED)
    use(new)
    assert password_is(NEW)


def test_any_new_password_ends_it(client, mailoutbox):
    ada = visitor(make_user("ada", email="ada@example.com"))
    code = make_code(ada)
    form = {"oldpassword": PASSWORD, "password1": PASSWORD, "password2": PASSWORD}
    ada.post("/accounts/password/change/", form)
    assertContains(use(code), REFUSED)
    code = make_code(ada)
    client.post("/accounts/password/reset/", {"email": "ada@example.com"})
    choose_password(client, reset_link(mailoutbox[-1]), "one and blank")
    assertContains(use(code), REFUSED)


def test_closing_the_account_deletes_it(ada):
    make_code(ada)
    close_account(User.objects.get(), timezone.now())
    assert not RecoveryCode.objects.exists()


def test_a_second_tap_shows_the_same_code_but_a_later_reload_shows_none(ada):
    form = open_form(ada)
    code = code_in(ada.post(MAKE, form))
    assert code_in(ada.post(MAKE, form)) == code
    RecoveryCode.objects.update(created_at=timezone.now() - timedelta(hours=1))
    assert not code_in(ada.post(MAKE, form, follow=True))
    assert recovery.owner_of(code)


def test_a_tab_left_open_does_not_end_a_newer_code(ada):
    left_open = open_form(ada)
    code = make_code(ada)
    assertContains(ada.post(MAKE, left_open, follow=True), "You have a code already")
    assert recovery.owner_of(code)


def test_a_second_tap_on_using_it_ends_as_the_first_did(ada):
    code = make_code(ada)
    for _ in range(2):
        assertContains(use(code), "Sign in as ada with your new password")
    assert password_is(NEW)


def test_of_two_who_use_it_at_once_only_one_sets_a_password(ada, monkeypatch):
    code, make_password = make_code(ada), recovery.make_password

    def overtaken(password):
        monkeypatch.undo()
        use(code)
        return make_password(password)

    monkeypatch.setattr(recovery, "make_password", overtaken)
    assertContains(use(code, "too slow by half"), REFUSED)
    assert password_is(NEW)
