import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from pytest_django.asserts import assertContains

from tests.support.accounts import reset_link, sign_up
from tests.support.matches import make_user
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


def change(client, email):
    return client.post(EMAIL, {"email": email, "action_add": ""}, follow=True)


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


def test_of_several_addresses_one_gets_links_and_a_change_drops_the_rest(given_links):
    page = client_of(account_with(OLD, {OTHER: True, OLD: True, NEW: False}))
    assert given_links() == [OLD]
    assertContains(page.get(EMAIL), "gets no reset links", count=2)
    change(page, NEW)
    assert given_links() == [EmailAddress.objects.get().email] == [NEW]


def test_a_removed_address_gets_no_links(given_links):
    client_of(account_with(OLD, {OLD: True})).post(EMAIL, {"email": OLD, "action_remove": ""})
    assert given_links() == []


@pytest.mark.parametrize(("email", "error"), [(OTHER, "already registered"), ("a@", "valid")])
def test_a_refused_address_changes_nothing(given_links, email, error):
    account_with(OTHER, {OTHER: True})
    assertContains(change(client_of(account_with(OLD, {OLD: False})), email), error)
    assert given_links() == [OLD, OTHER]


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
