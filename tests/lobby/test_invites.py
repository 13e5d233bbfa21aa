from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.blocks import block
from accounts.follows import follow
from lobby.models import Invite, Table
from tests.support.accounts import visitor
from tests.support.friends import befriend
from tests.support.matches import make_user

pytestmark = pytest.mark.django_db
ASKED = "ana invites you to Draw"


@pytest.fixture
def ana():
    return make_user("ana")


@pytest.fixture
def ben(ana):
    befriend(ana, ben := make_user("ben"))
    return ben


@pytest.fixture
def table(ana, ben):
    url = visitor(ana).post("/lobby/invite/", {"game": "draw", "seats": 3, "start": "host"}).url
    assert f"{url}invite/ben/" in visitor(ana).get(url).text
    visitor(ana).post(f"{url}invite/ben/")
    assert ASKED in visitor(ben).get("/").text
    return url


def test_a_friend_who_accepts_is_seated_and_not_asked_again(ana, ben, table):
    assert "Invite sent" in visitor(ana).get(f"{table}friends/").text
    visitor(ben).post(f"{table}join/")
    assert Table.objects.get().sitters == [ana.pk, ben.pk]
    visitor(ben).post(f"{table}leave/")
    assert ASKED not in visitor(ben).get("/").text


@pytest.mark.parametrize(
    "end",
    [
        lambda ana, ben, table: visitor(ben).post(f"{table}decline/"),
        lambda ana, ben, table: visitor(ana).post(f"{table}leave/"),
        lambda ana, ben, table: block(ben, ana),
        lambda ana, ben, table: [visitor(make_user()).post(f"{table}join/") for _ in range(2)],
        lambda ana, ben, table: Invite.objects.update(expires_at=timezone.now() - timedelta(1)),
    ],
    ids=["declined", "cancelled", "blocked", "full", "old"],
)
def test_an_invite_ends(ana, ben, table, end):
    end(ana, ben, table)
    assert ASKED not in visitor(ben).get("/").text


def test_only_someone_at_the_table_invites_and_only_a_friend(ana, ben, table):
    follow(ana, cat := make_user("cat"), timezone.now())
    befriend(ben, cat)
    for sender in (ana, ben):
        visitor(sender).post(f"{table}invite/cat/")
    assert not cat.invites.exists()
    assert not visitor(ben).get(f"{table}friends/").text.strip()


def test_nobody_is_asked_to_a_table_that_a_block_keeps_them_from(ben, table):
    block(cat := make_user(), ben)
    visitor(cat).post(f"{table}join/")
    assert ASKED not in visitor(ben).get("/").text
    visitor(cat).post(f"{table}leave/")
    assert ASKED in visitor(ben).get("/").text


def test_a_challenge_that_can_wait_does_not_hide_an_invite_that_cannot(ana, ben):
    visitor(make_user("cat")).post("/players/ben/challenge/", {"game": "duel", "clock": "off"})
    table = visitor(ana).post("/lobby/invite/", {"game": "draw", "clock": "30"}).url
    visitor(ana).post(f"{table}invite/ben/")
    assert ASKED in visitor(ben).get("/").text
    visitor(ben).post(f"{table}decline/")
    assert "cat challenges you" in visitor(ben).get("/").text
