"""Friends getting seated, through the site's own routes."""

import random
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.models import Connection, Match
from games.services import endings
from lobby.models import Booking, Table
from lobby.services import sweeps
from tests.support.accounts import badged
from tests.support.lobby import sweep_tables
from tests.support.matches import keep_site_up, make_user, play_randomly, reload
from tests.support.moderation import client_of

pytestmark = pytest.mark.django_db


def invite(client, game="partners", **fields):
    return client.post("/lobby/invite/", {"game": game, "start": "host", **fields}).url


def joined(table, **fields):
    client = Client()
    client.post(f"{table}join/", fields)
    return client


def names_at(table):
    bookings = Booking.objects.filter(table=table.split("/")[2])
    return {booking.seat: booking.user.guest_name for booking in bookings}


def seated(match):
    return [seat.level or seat.user.guest_name for seat in reload(match).seat_list]


def swap(page, seat, other):
    """The address and fields that the page sends to swap those seats."""
    form = re.search(rf'action="([^"]*/seats/{seat}/)".*?name="sitter" value="(\w+)"', page, re.S)
    return form[1], {"sitter": form[2], "swap": other}


@pytest.fixture
def table(client):
    return invite(client, name="Ana", clock="off")


@pytest.mark.parametrize("name", ["José María", "王小明", "<b>Bo</b>", "مریم", "प्रिया", "x" * 20])
def test_a_guest_is_shown_by_their_name_as_a_guests(client, table, name):
    joined(table, name=name)
    assert names_at(table) == {0: "Ana", 1: name}
    page = client.get(table).text
    assert badged(name) in page
    assert "<b>Bo" not in page


@pytest.mark.parametrize(
    "name", ["x" * 21, "ÁNA", "a.n.a", "Computer 2", "you", "Bo\u202e", "\u3164", "!!!", "a\x00"]
)
def test_a_name_that_would_mislead_is_refused_with_the_reason(table, name):
    page = Client().post(f"{table}join/", {"name": name}, follow=True)
    assert len(page.context["messages"]) == 1
    assert names_at(table) == {0: "Ana"}


def test_a_guest_cannot_take_the_name_of_an_account_at_the_table():
    table = invite(client_of(make_user("Marisol")))
    joined(table, name="marisol")
    assert len(names_at(table)) == 1


def test_chosen_seats_hold_and_a_taken_one_is_refused(client, table):
    joined(table, name="Cy", seat=2)
    late = Client().post(f"{table}join/", {"name": "Bo", "seat": 2}, follow=True)
    assert "That seat is taken" in late.text
    client.post(f"{table}seats/1/", {"level": "expert"})
    client.post(f"{table}start/")
    assert seated(Match.objects.get()) == ["Ana", "expert", "Cy", "medium"]


def test_a_full_table_waits_for_its_host_only_if_asked(client):
    joined(invite(client, "duel"))
    assert not Match.objects.exists()
    joined(invite(Client(), "duel", start="", clock="60"))
    assert Match.objects.get().turn_seconds == 60


def test_only_the_host_arranges(client, table):
    guest = joined(table, name="Bo")
    swapping = swap(client.get(table).text, 0, 3)
    for path, fields in (swapping, (f"{table}rules/", {"style": "cuban"}), (f"{table}start/", {})):
        assert "Only the host" in guest.post(path, fields, follow=True).text


def test_whatever_the_host_sends_twice_happens_once(client, table):
    def twice(path, fields):
        for _ in range(2):
            assert not client.post(path, fields, follow=True).context["messages"]

    for name in ("Bo", "Cy"):
        joined(table, name=name)
    twice(f"{table}seats/2/", {"player": User.objects.get(guest_name="Cy").pk})
    twice(f"{table}seats/2/", {"level": "easy"})
    twice(f"{table}seats/3/", {"level": "expert"})
    for one, other in ((1, 0), (2, 3), (2, 0)):
        twice(*swap(client.get(table).text, one, other))
    twice(f"{table}rules/", {"style": "cuban"})
    twice(f"{table}start/", {})
    assert seated(Match.objects.get()) == ["expert", "Ana", "Bo", "easy"]


def test_a_swap_from_a_stale_page_moves_nobody_else(client, table):
    bo = joined(table, name="Bo")
    stale = client.get(table).text
    bo.post(f"{table}join/", {"seat": 3})
    joined(table, name="Cy", seat=1)
    assert "have just changed" in client.post(*swap(stale, 1, 2), follow=True).text
    assert names_at(table) == {0: "Ana", 1: "Cy", 3: "Bo"}


def test_someone_taken_off_the_table_is_told(client, table):
    guest = joined(table, name="Bo")
    client.post(f"{table}seats/1/", {"player": User.objects.get(guest_name="Bo").pk})
    assert names_at(table) == {0: "Ana"}
    assert "The host took you off this table." in guest.get(table).text


def test_the_host_changes_the_rules_and_the_invitation_says_them(client, table):
    client.post(f"{table}rules/", {"style": "cuban", "clock": "30"})
    page = Client().get(table).text
    assert all(
        words in page for words in (f"{badged('Ana')} invites", "Cuban", "30 seconds a turn")
    )


def test_rules_that_are_refused_come_back_as_typed_to_be_mended(client):
    table = invite(client, "mexican-train")
    page = client.post(f"{table}rules/", {"set": "double-nine", "rounds": 12, "clock": "30"})
    kept = ("10 at most", 'name="rounds" value="12"', '"30 seconds" checked', f'href="{table}"')
    assert all(words in page.text for words in kept)
    assert Table.objects.get().options == {}


def test_a_name_saved_in_place_shows_its_refusal_there(client, table):
    asking = {"follow": True, "headers": {"HX-Request": "true"}}
    assert "Choose another" in client.post(f"{table}join/", {"name": "You"}, **asking).text
    assert badged("Anita") in client.post(f"{table}join/", {"name": "Anita"}, **asking).text


@pytest.mark.parametrize("name", ["You", "bo"])
def test_a_refused_name_that_comes_with_start_stops_it(client, table, name):
    joined(table, name="Bo")
    assert "Choose another" in client.post(f"{table}start/", {"name": name}, follow=True).text
    assert names_at(table) == {0: "Ana", 1: "Bo"}


def test_a_match_that_was_called_off_is_not_said_to_have_finished(client, table):
    joined(table)
    client.post(f"{table}start/")
    endings.resign(Match.objects.get().pk, client.session["guest_id"], timezone.now())
    assert "This match was called off" in client.get(table).text


def test_fewer_seats_move_people_up_and_never_drop_them(client):
    table = invite(client, "mexican-train", name="Ana", seats=6)
    joined(table, name="Bo", seat=5)
    joined(table, name="Cy", seat=4)
    refused = client.post(f"{table}rules/", {"seats": 2}, follow=True)
    assert "More people are here" in refused.text
    client.post(f"{table}rules/", {"seats": 3})
    assert names_at(table) == {0: "Ana", 1: "Bo", 2: "Cy"}


def test_start_keeps_the_seat_of_someone_who_is_away(client, table):
    joined(table, name="Bo")
    Booking.objects.update(present_until=timezone.now() - timedelta(hours=1))
    assert "Away" in client.get(table).text
    client.post(f"{table}start/")
    assert "Bo" in seated(Match.objects.get())


def test_finding_a_match_leaves_an_invitation_open():
    host = client_of(make_user())
    table = invite(host)
    for player in (host, client_of(make_user())):
        player.post("/lobby/find/", {"game": "duel"})
    sweep_tables(timezone.now())
    assert Match.objects.get().rated
    assert "invites you to play" in Client().get(table).text
    assert table in host.get("/").text


def test_one_link_leads_to_each_match_and_keeps_the_seats_rules_and_score(client):
    table = invite(client, name="Ana", clock="off", style="dominican")
    guest = joined(table, name="Bo", seat=2)
    first = client.post(f"{table}start/").url
    assert guest.get(table).url == first
    match = play_randomly(reload(Match.objects.get()), random.Random(1))
    assert "Play again" in guest.get(table).text
    assert "Play again" not in joined(table).get(table).text

    guest.post(f"{table}join/")
    assert names_at(table) == {0: "Ana", 2: "Bo"}
    second = client.post(f"{table}start/").url
    assert guest.get(table).url == second != first
    again = reload(Table.objects.get().match)
    assert (seated(again), again.rules, again.clocked) == (seated(match), match.rules, False)
    assert [seat.series_wins for seat in again.seat_list] == [
        int(seat in match.state.winners) for seat in range(4)
    ]


def test_a_reopened_table_of_two_waits_until_both_are_at_it(client):
    table = invite(client, "duel", start="")
    guest = joined(table, name="Bo")
    play_randomly(reload(Match.objects.get()), random.Random(1))
    client.post(f"{table}join/")

    now = timezone.now()
    keep_site_up(now)
    bo = User.objects.get(guest_name="Bo")
    Connection.objects.create(id="elsewhere", process_id="tests", user=bo, opened_at=now)
    guest.get(invite(guest))
    sweep_tables(now)
    assert Match.objects.count() == 1

    guest.get(table, headers={"HX-Request": "true"})
    sweep_tables(now)
    assert Match.objects.count() == 2


def test_an_unchanged_table_is_not_sent_again(client, table):
    asking = {"data": {"shown": client.get(table).context["shown"]}, "HTTP_HX_REQUEST": "true"}
    assert client.get(table, **asking).status_code == 204
    joined(table, name="Bo")
    assert badged("Bo") in client.get(table, **asking).text


def test_a_link_lapses_only_when_unused(client, table):
    Table.objects.update(created_at=timezone.now() - timedelta(days=40))
    sweeps.delete_unused_tables(timezone.now() - timedelta(days=30))
    assert client.get(table).status_code == 200
    Table.objects.update(used_at=timezone.now() - timedelta(days=31))
    sweeps.delete_unused_tables(timezone.now() - timedelta(days=30))
    assert client.get(table).status_code == 404


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("rules/", {"clock": "45"}),
        ("rules/", {"clock": "on"}),
        ("rules/", {"clock": "²"}),
        ("rules/", {"seats": "6"}),
        ("seats/1/", {"level": "wizard"}),
        ("seats/0/", {"swap": 1}),
        ("seats/1/", {"player": "9" * 30}),
    ],
)
def test_bad_choices_are_refused(client, table, path, fields):
    assert client.post(table + path, fields).status_code == 400


def test_with_no_clock_a_full_table_starts_though_its_host_is_gone(client):
    table = client.post("/lobby/invite/", {"game": "draw", "clock": "off"}).url
    Booking.objects.update(present_until=timezone.now() - timedelta(days=2))
    joined(table)
    assert len(Match.objects.get().people) == 2


def test_with_no_clock_a_host_holds_a_full_table_only_while_they_are_on_the_site(client):
    joined(invite(client, "draw", clock="off"))
    now = timezone.now()
    sweep_tables(now)
    assert not Match.objects.exists()
    sweep_tables(now + timedelta(seconds=31))
    assert Match.objects.get().is_live


def test_with_no_clock_the_next_match_starts_once_each_has_asked_for_it(client):
    table = client.post("/lobby/invite/", {"game": "duel", "clock": "off"}).url
    friend = joined(table)
    play_randomly(Match.objects.get(), random.Random(0))
    client.post(f"{table}join/")
    assert Match.objects.count() == 1
    Booking.objects.filter(present_until__gt=timezone.now()).update(present_until=timezone.now())
    friend.post(f"{table}join/")
    assert Match.objects.count() == 2
