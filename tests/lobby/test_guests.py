"""A guest whose reply is lost, and a guest who signs in."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Block, User
from games.models import Match
from lobby.models import Booking
from tests.support.matches import PASSWORD, deal, make_user, reload, seconds
from tests.support.moderation import client_of

pytestmark = pytest.mark.django_db


def invitation(host, game):
    return client_of(host).post("/lobby/invite/", {"game": game}).url


def join_and_lose_the_reply(client, link):
    client.get(link)
    client.post(f"{link}join/")
    del client.cookies["sessionid"]


@pytest.mark.parametrize(("game", "sight"), [("duel", '"seat": '), ("mexican-train", "(you)")])
def test_a_resent_join_gets_the_same_guest_and_seat(client, game, sight):
    link = invitation(make_user(), game)
    join_and_lose_the_reply(client, link)
    page = client.post(f"{link}join/", follow=True).text
    assert sight in page
    assert '"seat": null' not in page
    assert client.session["guest_id"] == User.objects.get(is_guest=True).pk


def test_reloading_the_invitation_finds_the_seat_but_only_in_that_browser_and_soon(client):
    link = invitation(make_user(), "duel")
    join_and_lose_the_reply(client, link)
    stranger = Client()
    stranger.get("/")
    assert "This table is full" in stranger.get(link).text
    assert client.get(link).url == Match.objects.get().get_absolute_url()

    del client.cookies["sessionid"]
    User.objects.update(date_joined=timezone.now() - seconds(301))
    assert "This table is full" in client.get(link).text


def test_an_old_guest_is_not_handed_to_whoever_has_the_csrf_cookie(client):
    client.get("/")
    client.post("/play/duel/")
    del client.cookies["sessionid"]
    User.objects.update(date_joined=timezone.now() - seconds(301))
    for _ in range(2):
        client.post("/play/duel/")
        del client.cookies["sessionid"]
    assert User.objects.count() == 2


def test_a_guest_whose_replies_are_lost_is_one_person_wherever_they_go(client):
    host = client_of(make_user())
    evening = host.post("/tournaments/new/", {"name": "Evening", "game": "duel", "rounds": 3}).url
    tables = [invitation(make_user(), "mexican-train") for _ in range(2)]
    client.get("/")
    for path in ("/play/duel/", "/lobby/invite/", *(f"{at}join/" for at in (*tables, evening))):
        client.post(path, {"game": "duel", "name": "Bo"})
        del client.cookies["sessionid"]
    guest = User.objects.get(is_guest=True)
    assert (guest.seats.count(), guest.entrants.count()) == (1, 1)
    assert "(you)" in client.get(tables[1]).text


def test_a_link_to_another_guest_does_not_lose_the_one_whose_reply_was_lost(client):
    join_and_lose_the_reply(client, invitation(make_user(), "mexican-train"))
    first = User.objects.get(is_guest=True)
    make_user(is_guest=True, guest_link="secret")
    client.post(reverse("guest_link", args=["secret"]))
    assert client.session["former_guest_ids"] == [first.pk]


@pytest.fixture
def blocked_guest(client):
    """Joins the blocker's table as a guest, and gives the way to sign in."""

    def join(game):
        host, pest = make_user(), make_user()
        Block.objects.create(blocker=host, blocked=pest)
        client.post(f"{invitation(host, game)}join/")
        fields = {"login": pest.username, "password": PASSWORD}
        return host, pest, lambda: client.post("/accounts/login/", fields)

    return join


def test_signing_in_to_a_blocked_account_gives_up_the_place(blocked_guest):
    host, _, sign_in = blocked_guest("mexican-train")
    sign_in()
    assert [booking.user for booking in Booking.objects.all()] == [host]


@pytest.mark.parametrize(("is_dealt", "phase"), [(False, "aborted"), (True, "finished")])
def test_signing_in_to_a_blocked_account_gives_up_the_seat(blocked_guest, is_dealt, phase):
    _, pest, sign_in = blocked_guest("duel")
    match = reload(Match.objects.get())
    if is_dealt:
        deal(match)
    sign_in()
    assert (reload(match).phase, pest.seats.count()) == (phase, 0)
