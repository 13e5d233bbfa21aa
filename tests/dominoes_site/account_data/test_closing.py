import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import serializers
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts.blocks import block
from accounts.models import ReservedName, User
from dominoes_site.account_data.closing import close_account
from dominoes_site.account_data.tasks import delete_sessions, sweep_unused
from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.forms import RenameForm
from dominoes_site.moderation.models import Action
from lobby.models import Queue
from lobby.queries import tables_of
from lobby.services.joining import find_match
from ratings.audit import find_drift
from tests.support.accounts import sign_up
from tests.support.matches import PASSWORD, deal, make_user, new_match, reload
from tests.support.moderation import (
    client_of,
    decision,
    make_moderator,
    make_report,
    resigned_match,
)

pytestmark = pytest.mark.django_db
CLOSE = "/settings/close/"


def test_closing_forfeits_signs_out_and_leaves_opponents_whole(monkeypatch):
    monkeypatch.setattr(delete_sessions, "delay", delete_sessions)
    ann, bob = make_moderator("ann"), make_user("bob")
    resigned_match(bob, ann)
    live = deal(new_match(people=[ann, bob]))
    laptop, phone, bobs = client_of(ann), client_of(ann), client_of(bob)

    assertContains(laptop.post(CLOSE, {"password": PASSWORD}, follow=True), "account is closed")

    ann.refresh_from_db()
    assert ann.username.startswith("closed-")
    assert not any([ann.is_active, ann.is_staff, ann.has_usable_password(), ann.groups.exists()])
    seat = reload(live).seat_of(ann.pk)
    assert (seat.name, seat.outcome) == ("Closed account", "loss")
    assert [session.pk for session in Session.objects.all()] == [bobs.session.session_key]
    assert phone.get("/settings/").status_code == 302
    assert bob.ratings.values_list("wins", "trophies").get() == (2, 60)
    assert find_drift() == []


def test_closing_leaves_the_table():
    ann = make_user()
    find_match(ann, [Queue("duel")], timezone.now())
    close_account(ann, timezone.now())
    assert not tables_of(ann)


def test_the_password_is_needed_and_cannot_be_guessed_at():
    ann = make_user()
    page = client_of(ann)
    assertContains(page.post(CLOSE, {"password": "wrong"}), "Incorrect password")
    for _ in range(5):
        page.post(CLOSE, {"password": "wrong"})
    assertContains(page.post(CLOSE, {"password": PASSWORD}), "Too many failed")
    ann.refresh_from_db()
    assert ann.is_active


def test_nothing_about_them_holds_their_name_or_address():
    player, bob = make_user("Rudename", email="first@private.example"), make_user()
    EmailAddress.objects.create(user=player, email=player.email)
    match = resigned_match(player, bob)
    block(bob, player)
    make_report(bob, player, "RUDENAME's name (rudename). See /players/Rudename/", match)
    actions.rename(player, "Zebedee", decision("Rudename is rude"))
    make_report(player, bob, "Write to first@private.example,today")
    actions.void(match, decision("Thrown to zebedee."))
    actions.ban(player, None, decision("Zebedee farmed"))

    close_account(player, timezone.now())

    rows = [row for model in apps.get_models() for row in model.objects.all()]
    everything = serializers.serialize("json", rows).lower()
    assert "thrown to [closed account]" in everything
    assert [word for word in ("rudename", "zebedee", "private.ex") if word in everything] == []


def test_other_words_are_left_alone():
    ann, other = make_user("ann"), make_user("ann-marie")
    report = make_report(other, ann, "Ann and Ann-Marie, as planned.")
    close_account(ann, timezone.now())
    report.refresh_from_db()
    assert report.text == "[closed account] and Ann-Marie, as planned."


def test_what_is_about_other_players_is_never_rewritten():
    will, bob, cat = make_user("will"), make_user(), make_user()
    words = "He will stall."
    make_report(cat, bob, words)
    make_report(will, bob, words)
    actions.void(resigned_match(bob, cat), decision(words))
    actions.ban(bob, None, decision(words))
    close_account(will, timezone.now())
    bob.refresh_from_db()
    reasons = list(Action.objects.values_list("reason", flat=True))
    reports = [report.text for report in bob.reports_received.all()]
    assert [bob.ban_reason, *reasons, *reports] == [words] * 5


@pytest.mark.parametrize(("days", "free_later"), [(3, True), (None, False)])
def test_a_banned_name_is_reserved_while_the_ban_would_have_lasted(
    client, monkeypatch, days, free_later
):
    ann, bob, now = make_user("Ann"), make_user(), timezone.now()
    actions.ban(ann, days and now + timedelta(days), decision())
    assertContains(client_of(ann).get(CLOSE), "nobody can take your name")
    close_account(ann, now)
    sweep_unused()
    assertContains(sign_up(client, "aNN"), "reserved")
    assert "reserved" in str(RenameForm({"username": "ann", "reason": "Asked"}, make_user()).errors)
    assert "nobody can take your name" not in client_of(bob).get(CLOSE).text

    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(3))
    sign_up(client, "ann")
    assert User.named("ann").exists() == free_later
    sweep_unused()
    assert ReservedName.objects.exists() != free_later


def test_a_name_is_free_at_once_if_its_ban_is_over(client):
    ann = make_user("ann")
    actions.ban(ann, timezone.now(), decision())
    close_account(ann, timezone.now())
    assert sign_up(client, "ann").status_code == 302


def test_a_second_press_is_told_that_the_account_is_closed(client):
    page = client_of(make_user())
    account = re.search(r'name="account" value="(.*?)"', page.get(CLOSE).text)[1]
    form = {"account": account, "password": PASSWORD}
    assert client.post(CLOSE, form).url.startswith("/accounts/login/")
    page.post(CLOSE, form)
    assertContains(client.post(CLOSE, form, follow=True), "Your account is closed")
    assert client.post(CLOSE, {"account": "1"}).url.startswith("/accounts/login/")
