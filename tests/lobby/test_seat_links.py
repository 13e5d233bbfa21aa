"""Guests who lose their browser's cookie at a table that has not started, or in a tournament."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Block, User
from games import store
from lobby.models import Booking, Table
from tests.support.accounts import visitor
from tests.support.matches import deal, make_guest, make_user
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db


def guest_of(client):
    return User.objects.get(pk=client.session["guest_id"])


def link_on(response):
    return urlsplit(response.context["link"]).path


@pytest.fixture
def table(client):
    """Its host is the guest of `client`, and is away."""
    url = client.post("/lobby/invite/", {"game": "partners", "name": "Ana", "start": "host"}).url
    Booking.objects.update(present_until=timezone.now() - timedelta(minutes=1))
    return url


def joined(table, name):
    client = Client()
    client.post(f"{table}join/", {"name": name})
    return client


def test_another_player_gives_a_lost_host_their_table_back(client, table):
    host, friend, new_browser = guest_of(client), joined(table, "Bo"), Client()
    assert "Make a link for Ana" in friend.get(table).text
    assert new_browser.post(link_on(friend.post(f"{table}link/", {"player": host.pk}))).url == table
    assert "A link to the seat of Ana was used" in friend.get(table).text

    match = store.load(new_browser.post(f"{table}start/").url.split("/")[-2])
    seat = match.seat_of(guest_of(new_browser).pk)
    assert (seat.index, seat.link_uses, seat.name) == (match.host_seat, 1, "Ana")
    assert client.get(table).url == match.get_absolute_url()
    assert store.load(match.id).seat_list[seat.index].user == host


def test_a_lost_host_who_is_alone_can_sit_down_and_take_their_place_back(client, table):
    again = joined(table, "Ana 2")
    again.post(link_on(again.post(f"{table}link/", {"player": guest_of(client).pk})))
    assert [booking.user for booking in Table.objects.get().bookings.all()] == [guest_of(again)]
    assert again.get(table).context["role"] == "host"
    assert client.get(table).context["role"] == "host"
    assert "has gone back to its owner" in again.get(table).text


def test_only_those_at_the_table_get_a_link_and_only_the_host_to_another_seat(client, table):
    one, other = joined(table, "Bo"), joined(table, "Cy")
    Booking.objects.update(present_until=timezone.now() - timedelta(minutes=1))
    for asker, owner in ((Client(), client), (visitor(make_guest()), client), (one, other)):
        assert asker.post(f"{table}link/", {"player": guest_of(owner).pk}).url == table
    assert client.post(f"{table}link/", {"player": guest_of(other).pk}).status_code == 200
    assert one.post(f"{table}link/", {"player": guest_of(client).pk}).url == table


def test_a_links_user_who_is_blocked_at_the_table_does_not_cost_the_owner_their_place(
    client, table
):
    host, blocker, pest = guest_of(client), make_user(), make_user()
    Block.objects.create(blocker=pest, blocked=blocker)
    (friend := visitor(blocker)).post(f"{table}join/")
    link = link_on(friend.post(f"{table}link/", {"player": host.pk}))
    page = visitor(pest).post(link)
    assert {booking.user for booking in Booking.objects.all()} == {host, blocker}
    assert "join that table" in page.text


def entry_link(evening, guest):
    entrant = guest.entrants.get()
    return link_on(visitor(evening.organiser).post(f"{evening.url}entrants/{entrant.pk}/link/"))


def test_the_organiser_gives_a_guest_their_entry_back_but_not_the_hand_in_play(client):
    evening = Evening([make_guest() for _ in range(4)], "draw").start()
    lost = evening.players[0]
    match = deal(store.load(lost.seats.get().match_id))
    assert client.post(entry_link(evening, lost)).url == evening.url
    assert client.get(evening.url).context["side"].players == [guest_of(client)]
    state = client.get(match.get_absolute_url()).context["state"]
    assert (state["hand"], state["hand_hidden"]) == ([], True)
    assert "A link to the seat of" in Client().get(evening.url).text

    assert visitor(lost).get(evening.url).context["side"].players == [lost]
    assert len(visitor(lost).get(match.get_absolute_url()).context["state"]["hand"]) == 7
    assert "has gone back to its owner" in client.get(evening.url).text


def test_an_entry_comes_back_to_its_owner_in_a_later_round(client):
    evening = Evening([make_guest() for _ in range(4)])
    lost = evening.players[0]
    client.post(entry_link(evening, lost))
    evening.start()
    visitor(lost).get("/")
    assert (lost.seats.count(), lost.entrants.count(), guest_of(client).seats.count()) == (1, 1, 0)


def test_nobody_gets_two_entries_and_only_the_organiser_a_link():
    evening = Evening([make_guest(), make_guest()])
    lost, other = evening.players
    assert "an entry of your own" in visitor(other).post(link := entry_link(evening, lost)).text
    assert Client().get(link).status_code == 200
    asking = f"{evening.url}entrants/{lost.entrants.get().pk}/link/"
    assert visitor(evening.enter()).post(asking).status_code == 403
