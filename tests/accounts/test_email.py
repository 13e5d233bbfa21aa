from unittest.mock import Mock

import pytest
from allauth.account.models import EmailAddress
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts import emails
from accounts.models import User
from accounts.outbox import posting
from tests.support.accounts import choose_password, reset_link, sign_up
from tests.support.matches import PASSWORD, make_user
from tests.support.moderation import client_of

pytestmark = pytest.mark.django_db
EMAIL = "/accounts/email/"
OLD, NEW, OTHER = "old@example.com", "new@example.com", "other@example.com"


@pytest.fixture
def given_links(mailoutbox):
    def ask():
        mailoutbox.clear()
        for email in (OLD, NEW, OTHER):
            Client().post("/accounts/password/reset/", {"email": email})
        return [mail.to[0] for mail in mailoutbox]

    return ask


def account_with(current, addresses):
    """`addresses` says of each, oldest first, whether it is confirmed."""
    user = make_user(email=current)
    for email, verified in addresses.items():
        user.emailaddress_set.create(email=email, verified=verified, primary=email == current)
    return user


def change(client, email, action="action_add", password=PASSWORD):
    return client.post(EMAIL, {"email": email, "password": password, action: ""}, follow=True)


@pytest.mark.parametrize("before", ["", OLD])
def test_the_new_address_takes_the_place_of_the_old(client, given_links, before):
    sign_up(client, "ada", before)
    for _ in range(2):
        assertContains(change(client, NEW.upper()), f"is now {NEW}")
    assertContains(client.get("/settings/"), NEW)
    assert given_links() == [NEW]


def test_a_link_sent_to_the_old_address_stops_working(given_links, mailoutbox):
    page = client_of(account_with(OLD, {OLD: True}))
    assert given_links() == [OLD]
    change(page, NEW)
    assertContains(Client().get(reset_link(mailoutbox[0])), "no longer works")


def test_a_page_left_open_does_not_remove_a_newer_address(given_links):
    page = client_of(account_with(OLD, {OLD: True}))
    assertContains(page.get(EMAIL), f'name="email" value="{OLD}"')
    change(page, NEW)
    change(page, OLD, "action_remove")
    assert given_links() == [EmailAddress.objects.get().email] == [NEW]


def test_a_removed_address_gets_no_links(given_links):
    change(client_of(account_with(OLD, {OLD: True})), OLD, "action_remove")
    assert given_links() == []


def test_a_reset_leads_to_signing_in(client, given_links, mailoutbox):
    account_with(OLD, {OLD: True})
    given_links()
    done = choose_password(client, reset_link(mailoutbox.pop()), "five and four")
    assert done.url == "/accounts/login/"
    assert "Password successfully changed." in client.get(done.url).text


def test_a_malformed_address_changes_nothing(given_links):
    assertContains(change(client_of(account_with(OLD, {OLD: False})), "a@"), "valid")
    assert given_links() == [OLD]


@pytest.mark.parametrize("action", ["add", "remove", "primary", "send", "unheard_of"])
@pytest.mark.parametrize("password", ["", "a guess"])
def test_no_action_changes_an_address_without_the_password(given_links, action, password):
    page = client_of(account_with(OLD, {OLD: True}))
    for email in (OLD, NEW, OTHER):
        change(page, email, f"action_{action}", password)
    assert given_links() == [OLD]
    assert set(EmailAddress.objects.values_list("email", flat=True)) == {OLD}


def test_the_password_cannot_be_guessed_here():
    page = client_of(account_with(OLD, {OLD: True}))
    for _ in range(5):
        assertContains(change(page, NEW, password="a guess"), "Incorrect password")
    assertContains(change(page, NEW), "Too many failed")


@pytest.mark.parametrize(("email", "action"), [(NEW, "action_add"), (OLD, "action_remove")])
@pytest.mark.parametrize("confirmed", [True, False])
def test_the_old_address_is_told_once(mailoutbox, email, action, confirmed):
    page = client_of(account := account_with(OLD, {OLD: confirmed}))
    for _ in range(2):
        change(page, email, action)
    [notice] = [mail.body for mail in mailoutbox if mail.to == [OLD]]
    assert f"{account.username} at testserver no longer has this email address" in notice


def test_the_address_is_told_of_a_changed_password_and_of_a_reset(given_links, mailoutbox):
    page = client_of(account_with(OLD, {OLD: False}))
    new = {"password1": "six and five", "password2": "six and five"}
    page.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    notices = list(mailoutbox)
    given_links()
    choose_password(Client(), reset_link(mailoutbox.pop()), "five and four")
    told = [(mail.to, mail.subject) for mail in notices + mailoutbox]
    assert told == [([OLD], "Your Dominoes password has changed")] * 2


@pytest.mark.parametrize(
    "cause",
    [
        lambda page: sign_up(Client(), "newcomer", NEW),
        lambda page: change(page, NEW),
        lambda page: page.post(
            "/accounts/password/change/",
            {"oldpassword": PASSWORD, "password1": "six and five", "password2": "six and five"},
        ),
    ],
)
def test_a_change_is_not_made_without_its_mail(settings, monkeypatch, cause):
    page = client_of(account_with(OLD, {OLD: True}))
    before = list(User.objects.values("email", "password"))
    settings.EMAIL_BACKEND = posting.SMTP
    monkeypatch.setattr(posting.Mail, "save", Mock(side_effect=DatabaseError))
    with pytest.raises(DatabaseError):
        cause(page)
    assert list(User.objects.values("email", "password")) == before


@pytest.mark.parametrize("confirmed", [True, False])
def test_an_address_in_use_is_accepted_like_any_other(client, given_links, confirmed):
    account_with(OTHER, {OTHER: confirmed})
    assert sign_up(client, "ada", OTHER).url == "/lobby/"
    assertContains(change(client_of(make_user()), OTHER), f"is now {OTHER}")
    assert given_links() == [OTHER] * 3


def test_each_account_keeps_its_resets_as_others_confirm_the_address(mailoutbox, given_links):
    for name in ("ada", "bob"):
        sign_up(Client(), name, OLD)
    for link in [reset_link(mail) for mail in mailoutbox]:
        Client().post(link)
        assert given_links() == [OLD, OLD]
    assert EmailAddress.objects.filter(verified=True).count() == 2
    for mail in mailoutbox[:2]:
        choose_password(Client(), reset_link(mail), "six and five")
    assert [user.check_password("six and five") for user in User.objects.all()] == [True, True]


def test_a_stranger_cannot_flood_an_address_or_crowd_out_its_owner(settings, mailoutbox):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"mail_unconfirmed": (3, 3600)}
    older, first = make_user(), account_with(OLD, {OLD: False})
    for number in range(20):
        assert sign_up(Client(), f"stranger{number}", OLD).status_code == 302
    change(page := client_of(older), OLD)
    assert change(page, OLD, "action_send").status_code == 429
    assert len(mailoutbox) == 3
    last = account_with(OLD, {OLD: True})
    chosen = emails.accounts_to_reset(OLD)
    assert (chosen[:2], len(chosen), older in chosen) == ([last, first], 11, False)


@pytest.mark.parametrize("path", [EMAIL, "/settings/", "/accounts/password/reset/"])
def test_a_site_that_sends_no_mail_promises_none(settings, path):
    settings.EMAIL_BACKEND = posting.DUMMY
    assertContains(client_of(make_user()).get(path), "This site sends no mail")
    answer = change(client_of(account_with(OLD, {OLD: False})), OLD, "action_send")
    for promise in ("links go to", "Send a link", "email sent"):
        assertNotContains(answer, promise)


def test_migrating_lets_two_accounts_confirm_one_address():
    connection.cursor().execute(
        "CREATE UNIQUE INDEX unique_verified_email ON account_emailaddress (email) WHERE verified"
    )
    loader, key = MigrationExecutor(connection).loader, ("accounts", "0008_shared_addresses")
    connection.cursor().execute(loader.get_migration(*key).operations[0].sql)
    for _ in range(2):
        account_with(OLD, {OLD: True})
    assert len(emails.accounts_to_reset(OLD)) == 2


def test_an_unknown_address_gets_no_mail_and_the_same_page(client, mailoutbox):
    answer = client.post("/accounts/password/reset/", {"email": OLD}, follow=True)
    assertContains(answer, "If that is the address of an account")
    assert mailoutbox == []


@pytest.mark.parametrize(
    ("current", "addresses", "chosen"),
    [
        (OLD, {OLD: True, NEW: True}, NEW),
        (OLD, {OLD: False, NEW: False}, NEW),
        (OLD, {OLD: True, NEW: False}, OLD),
        (NEW, {OLD: True, NEW: False}, NEW),
        ("", {NEW: False}, NEW),
    ],
)
def test_migrating_finishes_a_change_and_deletes_nothing(given_links, current, addresses, chosen):
    user = account_with(current, addresses)
    loader, key = MigrationExecutor(connection).loader, ("accounts", "0004_one_email_address")
    loader.get_migration(*key).operations[0].code(loader.project_state(key).apps, None)
    assert given_links() == [user.emailaddress_set.get(primary=True).email] == [chosen]
    assert dict(user.emailaddress_set.values_list("email", "verified")) == addresses
