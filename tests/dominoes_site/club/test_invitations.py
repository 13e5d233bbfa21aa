import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts import invitations
from accounts.models import Invitation, User
from dominoes_site.account_data.closing import close_account
from dominoes_site.config.logs import shorten_paths
from dominoes_site.moderation import actions
from dominoes_site.moderation.models import Action
from games.models import Kind
from tests.dominoes_site.notifications.sending import reaches
from tests.support.accounts import sign_up, visitor
from tests.support.matches import PASSWORD, make_guest, make_user, new_match
from tests.support.moderation import client_of, make_moderator
from tests.support.push_service import PushService
from tests.support.races import race

ADD = "/admin/accounts/invitation/add/"
GONE = "This invitation no longer works"

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _members_only(settings):
    settings.MEMBERS_ONLY = True


def invite():
    call_command("invite", stdout=(printed := StringIO()))
    return printed.getvalue().removesuffix("\n")


def opened(path, client=None):
    client = client or Client()
    assertContains(client.get(path, follow=True), 'name="password1"')
    return client


def names():
    return set(User.objects.filter(is_guest=False).values_list("username", flat=True))


@pytest.mark.parametrize("query", ["", "?invitation=", "?invitation=0a1b", "?invitation=%00"])
def test_nobody_signs_up_without_one_or_learns_who_has(client, query):
    invite()
    make_user("ann")
    for name in ("ann", "bob"):
        form = {"username": name, "password1": "not " + PASSWORD, "password2": "not " + PASSWORD}
        answer = client.post(f"/accounts/signup/{query}", form)
        assertNotContains(answer, "already exists", status_code=403)
    assert names() == {"ann"}


def test_one_admits_one_account_however_often_it_was_opened():
    path = invite()
    _previewer, first, second = (opened(path) for _ in range(3))
    assertContains(sign_up(first, "ann", password="short"), "too short")
    assert sign_up(first, "ann").url == "/lobby/"
    assert first.get("/lobby/").status_code == 200
    assertContains(sign_up(second, "bob"), GONE, status_code=403)
    assertContains(Client().get(path, follow=True), GONE, status_code=403)
    assert first.get(path, follow=True).redirect_chain[-1][0] == "/lobby/"
    assert names() == {"ann"}


def test_a_second_tap_whose_first_reply_was_lost_ends_signed_in():
    first, second = opened(invite()), Client()
    second.cookies.load({name: cookie.value for name, cookie in first.cookies.items()})
    assert sign_up(first, "ann").url == sign_up(second, "ann").url
    assert second.get("/lobby/").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_of_several_at_once_one_is_admitted():
    path = invite()
    clients = {f"racer{n}": opened(path) for n in range(4)}
    race(*(lambda each=each: sign_up(clients[each], each) for each in clients))
    assert names() == {Invitation.objects.get().used_by.username}


def test_each_tab_spends_its_own(client):
    pages = [client.get(invite(), follow=True).text for _ in range(2)]
    action = re.search(r'action="(/accounts/signup/[^"]*)', pages[0])[1]
    client.post(action, {"username": "ann", "password1": PASSWORD, "password2": PASSWORD})
    assert [bool(each.used_by) for each in Invitation.objects.order_by("pk")] == [True, False]


def test_a_guest_from_before_keeps_their_matches_by_signing_up():
    match = new_match(people=[guest := make_guest()], kind=Kind.PRACTICE)
    sign_up(opened(invite(), visitor(guest)), "ann")
    assert match.seats.filter(user__username="ann").exists()


def test_a_guest_from_before_is_notified_no_more(settings):
    with PushService() as service:
        settings.PUSH_ORIGINS, settings.MEMBERS_ONLY = [service.origin], False
        device = service.subscribe(visitor(guest := make_guest()))
        assert reaches(guest, device)
        settings.MEMBERS_ONLY = True
        assert not reaches(guest, device)


def test_one_expires_and_is_then_deleted_unless_it_was_used():
    sign_up(opened(invite()), "ann")
    late = opened(invite())
    Invitation.objects.update(created_at=timezone.now() - Invitation.LASTS - timedelta(seconds=1))
    assertContains(sign_up(late, "bob"), GONE, status_code=403)
    invitations.delete_expired(timezone.now())
    assert Invitation.objects.get().used_by.username == "ann"
    close_account(User.objects.get(), timezone.now())
    assert not Invitation.objects.exists()


def test_a_moderator_makes_one_and_withdraws_it():
    desk = client_of(make_moderator("mod"))
    form = {"note": "Aunt <May>", "seed": desk.get(ADD).context["form"]["seed"].value()}
    page = desk.post(ADD, form).url
    assert desk.post(ADD, form).url == page
    path = re.search(r"http://testserver(/invitations/\w+/)", desk.get(page).text)[1]
    invited = opened(path)
    desk.post(page.replace("change", "withdraw"), {"reason": "Wrong address"})
    assertContains(sign_up(invited, "may"), GONE, status_code=403)
    assertNotContains(desk.get(page), path)
    assertContains(desk.get("/admin/accounts/invitation/"), "Aunt &lt;May&gt;")
    logged = Action.objects.filter(moderator__username="mod").order_by("pk")
    assert [action.kind for action in logged] == ["invite", "withdraw"]


def test_a_ban_withdraws_those_that_the_moderator_made():
    rogue, chief, now = make_moderator("rogue"), make_moderator("chief"), timezone.now()
    own, other = (
        actions.invite(maker, note="", seed=maker.username, now=now) for maker in (rogue, chief)
    )
    actions.ban(rogue, None, actions.Decision(chief, "Sold invitations", now))
    assertContains(Client().get(own.path, follow=True), GONE, status_code=403)
    opened(other.path)


def test_a_member_makes_none():
    for user in (make_user(), make_user(is_staff=True)):
        assert client_of(user).post(ADD, follow=True).status_code == 403
    assert not Invitation.objects.exists()


def test_its_secret_stays_out_of_the_logs(client):
    path = invite()
    secret = Invitation.objects.get().secret
    for address in (path, client.get(path).url):
        assert secret in address
        assert secret not in shorten_paths(f"Forbidden: {address}")
    assert secret not in Action.objects.get().reason
