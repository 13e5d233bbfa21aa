import re

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError, call_command
from django.utils import timezone
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.base import page_of
from dominoes_site.moderation.admin.site import site
from dominoes_site.moderation.models import Action, Welcome
from dominoes_site.moderation.rights import RIGHTS
from tests.support.matches import PASSWORD, deal, make_user, new_match
from tests.support.moderation import client_of, decision, make_report, resigned_match
from tests.support.tournaments import make_tournament

EVERY_RIGHT = {f"{app}.{name}" for app, names in RIGHTS.items() for name in names}
PLAYERS = "/admin/accounts/user/"


def test_migrating_puts_the_groups_rights_back(moderator):
    group = Group.objects.get(name="Moderators")
    group.permissions.set(Permission.objects.filter(codename="change_user"))
    Permission.objects.filter(codename__in=["void_match", "view_user"]).delete()
    call_command("migrate", verbosity=0)
    assert moderator.get_all_permissions() == EVERY_RIGHT


def test_the_command_appoints_and_revokes(ann):
    call_command("make_moderator", "ANN")
    assert User.objects.get(pk=ann.pk).get_all_permissions() == EVERY_RIGHT
    assert client_of(ann).get(PLAYERS).status_code == 200
    call_command("make_moderator", "ann", "--revoke")
    assert client_of(ann).get(PLAYERS, follow=True).status_code == 403
    assert list(ann.actions_received.order_by("pk").values_list("kind", flat=True)) == [
        "appoint",
        "revoke",
    ]
    with pytest.raises(CommandError, match="No account"):
        call_command("make_moderator", "nobody")


def test_not_even_a_superuser_edits_or_deletes_by_hand(owner, moderator, ann, bob):
    rows = [ann, resigned_match(ann, bob), make_report(ann, bob), Action.objects.get()]
    rows += [make_tournament(ann), actions.invite(None, "seed", "", timezone.now())]
    assert set(site._registry) - {Welcome} == {type(row) for row in rows}
    desk = client_of(owner)
    for url in map(page_of, rows):
        assert desk.get(url).status_code == 200
        assert desk.post(url, {"is_superuser": "on"}).status_code == 403
        assert desk.post(url.replace("change", "delete"), {"post": "yes"}).status_code == 403
        assert desk.get(url.rsplit("/", 3)[0] + "/add/").status_code == 403


def test_a_moderator_sees_no_email_or_password(desk, ann):
    for url in (PLAYERS, page_of(ann)):
        for secret in (ann.email, ann.password):
            assertNotContains(desk.get(url), secret)
    assert not desk.get(PLAYERS, {"q": ann.email}).context["cl"].result_list
    for lookup in ("email__startswith", "password__startswith", "email"):
        assert desk.get(PLAYERS, {lookup: "a"}).status_code == 400


def test_nobody_sees_a_live_matchs_tiles(owner):
    desk, match = client_of(owner), deal(new_match())
    shown = desk.get(page_of(match)).text + desk.get("/admin/games/match/").text
    assert match.id in shown
    assert not re.findall(r"(?<![\w-])\d-\d(?![\w-])", strip_tags(shown))
    assert desk.get(f"/admin/games/match/{match.id}/record/").status_code == 403
    for lookup in ("position__contains", "rounds__dealt__startswith"):
        assert desk.get("/admin/games/match/", {lookup: "6-6"}).status_code == 400


@pytest.mark.parametrize("whom", ["owner", "moderator"])
def test_a_moderator_acts_neither_on_a_superuser_nor_on_themself(request, desk, ann, whom):
    target = request.getfixturevalue(whom)
    cases = [
        (target, "ban"),
        (target, "rename"),
        (resigned_match(ann, target), "void"),
        (new_match(people=[ann, target]), "abort"),
        (make_report(ann, target), "dismiss"),
    ]
    for row, tool in cases:
        data = {"reason": "x", "days": "1", "username": "other"}
        assert desk.post(page_of(row).replace("change", tool), data).status_code in (403, 404)
    assert not Action.objects.exclude(kind="appoint").exists()


def test_a_moderator_cannot_win_by_banning_their_opponent(desk, moderator, ann, bob):
    deal(new_match(people=[moderator, ann]))
    for row in (ann, make_report(bob, ann)):
        answer = desk.post(page_of(row).replace("change", "ban"), {"reason": "x", "days": "1"})
        assert answer.status_code == 403


def test_a_moderator_is_not_told_who_reported_them(desk, moderator):
    report = make_report(make_user("informer"), moderator)
    for url in ("/admin/moderation/report/", page_of(moderator), page_of(report)):
        assertNotContains(desk.get(url, follow=True), "informer")


def test_every_page_and_tool_needs_its_right(desk, moderator, ann, bob):
    match = resigned_match(ann, bob)
    pages = [PLAYERS, "/admin/games/match/farming/", f"/admin/games/match/{match.id}/record/"]
    ban = f"{PLAYERS}{ann.pk}/ban/"
    assert {desk.get(url).status_code for url in [*pages, ban]} == {200}
    clerk = make_user(is_staff=True)
    assert {client_of(clerk).get(url).status_code for url in pages} == {403}
    clerk.user_permissions.add(Permission.objects.get(codename="view_user"))
    assert client_of(clerk).get(ban).status_code == 403
    actions.ban(moderator, None, decision())
    assert {desk.get(url).status_code for url in [*pages, ban]} == {403}


def test_the_admin_checks_no_password_itself(client, desk, owner):
    credentials = {"username": "owner", "password": PASSWORD}
    assert client.post("/admin/login/", credentials).url == "/accounts/login/?next=/admin/"
    assert "_auth_user_id" not in client.session
    desk.post("/admin/login/", credentials)
    assertContains(desk.get("/admin/"), "<strong>mod</strong>")
    assert desk.post("/admin/password_change/").url == "/accounts/password/change/"


def test_a_nul_is_no_server_error(desk):
    for url in ("%00/change/", "%00/record/", "?q=%00", "?game__exact=%00"):
        assert desk.get(f"/admin/games/match/{url}").status_code < 500
