"""Reset links that moderators make, and the password that the admin asks of them."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.base import page_of
from dominoes_site.moderation.models import Action
from tests.support.accounts import choose_password, sign_in
from tests.support.matches import PASSWORD, new_match
from tests.support.moderation import client_of, decision, make_moderator

REASON = {"reason": "She asked at the club"}


def tool_of(player):
    return f"/admin/accounts/user/{player.pk}/reset-link/"


def link_for(player, desk):
    page = desk.post(tool_of(player), REASON, follow=True).text
    return re.search(r"http://testserver(/accounts/[^<]+)", page)[1]


@pytest.fixture
def an_hour_passes(desk, monkeypatch):
    later = timezone.now() + timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: later)


def test_a_link_is_logged_shown_once_and_works_once(client, desk, moderator, ann, mailoutbox):
    link = link_for(ann, desk)
    line = Action.objects.get(kind="reset")
    assert (line.moderator, line.player, line.reason) == (moderator, ann, REASON["reason"])
    assertNotContains(desk.get(page_of(ann)), link)
    [notice] = mailoutbox
    assert (notice.to, link in notice.body) == ([ann.email], False)
    choose_password(client, link, "six and five")
    assertContains(Client().get(link), "no longer works")
    assert sign_in(client, "ann", "six and five").status_code == 302


def test_a_moderator_makes_none_for_anyone_with_a_role_or_an_opponent(desk, moderator, owner, bob):
    new_match(people=[moderator, bob])
    for player in (owner, make_moderator(), moderator, bob):
        assertNotContains(desk.get(page_of(player)), "reset-link")
        assert desk.post(tool_of(player), REASON).status_code == 403
    assert not Action.objects.filter(kind="reset").exists()


def test_a_superuser_makes_one_for_a_moderator(client, owner, moderator):
    choose_password(client, link_for(moderator, client_of(owner)), "six and five")
    assert sign_in(client, "mod", "six and five").status_code == 302


def test_a_link_stops_working_when_its_player_is_given_a_role(client, desk, bob):
    link = link_for(bob, desk)
    actions.appoint(bob, decision())
    assertContains(client.get(link), "no longer works")


@pytest.mark.usefixtures("an_hour_passes")
@pytest.mark.parametrize("path", ["/admin/", "/admin/accounts/user/", "/admin/games/match/?q=ann"])
def test_the_admin_asks_for_the_password_again(desk, path):
    asking = desk.get(path).url
    assert asking.startswith("/accounts/reauthenticate/")
    desk.post(asking, {"password": "a guess"})
    assert desk.get(path).url == asking
    assert desk.post(asking, {"password": PASSWORD}).url == path
    assert desk.get(path).status_code == 200


@pytest.mark.usefixtures("an_hour_passes")
def test_a_form_sent_too_late_does_nothing_and_comes_back_filled_in(desk, bob):
    asking = desk.post(tool_of(bob), REASON).url
    assertContains(desk.post(asking, {"password": PASSWORD}, follow=True), REASON["reason"])
    assert not Action.objects.filter(kind="reset").exists()


@pytest.mark.usefixtures("an_hour_passes")
def test_signing_out_needs_no_password(desk):
    desk.post("/admin/logout/")
    assert desk.get("/settings/").url.startswith("/accounts/login/")
