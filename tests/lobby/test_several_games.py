"""Waiting for several games at once, and what others are told of those who wait."""

import re

import pytest
from django.test import Client
from django.utils import timezone

from accounts.blocks import block
from games.engine import GAMES
from games.models import Match
from lobby.models import Booking, Table
from lobby.services import joining
from lobby.services.joining import Setup
from lobby.waiting import SHORT_WAIT, openings
from tests.support.accounts import visitor
from tests.support.lobby import sweep_tables
from tests.support.matches import make_user, new_match, seconds

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def find(player, *games, length="any"):
    return visitor(player).post("/lobby/find/", {"game": games, "length": length}).url


def awaited_by(player):
    return list(player.bookings.values_list("table__game", "table__length"))


def wait_a_while():
    Table.objects.update(created_at=timezone.now() - SHORT_WAIT)


def action_of(page, button):
    """Where the button whose id starts so posts to."""
    before = page[: page.index(">", page.index(f'id="{button}'))]
    return re.findall(r'action="([^"]+)"', before)[-1]


@pytest.mark.parametrize(
    ("form", "queues"),
    [
        ({"game": "draw"}, [("draw", "quick")]),
        ({"game": "draw", "length": "standard"}, [("draw", "standard")]),
        ({"game": ["draw", "draw"], "length": "any"}, [("draw", "quick"), ("draw", "standard")]),
        ({"game": "draw", "length": "standard", "preset": "quick"}, [("draw", "standard")]),
        ({"game": ["duel", "draw"]}, [("duel", ""), ("draw", "quick"), ("draw", "standard")]),
        ({"game": ["draw", "duel"], "length": "quick"}, [("draw", "quick"), ("duel", "")]),
    ],
)
def test_the_form_names_the_queues(form, queues):
    visitor(ann := make_user()).post("/lobby/find/", form)
    assert awaited_by(ann) == queues


def test_the_first_table_to_fill_ends_the_wait_for_every_other():
    ann, bob, cat = make_user(), make_user(), make_user()
    partners = find(cat, "partners")
    first = find(ann, "duel", "partners", "all-fives")
    url = find(bob, "block", "all-fives", length="standard")
    match = Match.objects.get()
    assert (match.game, match.length, match.rated) == ("all-fives", "standard", True)
    assert {booking.user for booking in Booking.objects.all()} == {cat}
    assert {visitor(ann).get(table).url for table in (first, partners)} == {url}
    assert find(make_user(), "duel").startswith("/tables/")


def test_two_who_take_any_length_play_the_shorter():
    for _ in "ab":
        find(make_user(), "draw")
    assert Match.objects.get().length == "quick"


def test_of_tables_that_would_fill_the_largest_goes_first_and_then_the_oldest():
    for game in ("all-fives", "draw", "partners", "partners", "partners"):
        find(make_user(), game)
    for expected in ("partners", "all-fives", "draw"):
        find(player := make_user(), "draw", "all-fives", "partners")
        assert player.seats.get().match.game == expected


def test_a_new_search_keeps_the_seats_that_it_still_wants_and_one_cancel_ends_them_all():
    ann = make_user()
    invitation = joining.open_private_table(ann, Setup(GAMES["duel"], "", 15), timezone.now())
    duel = find(ann, "duel", "draw")
    assert find(ann, "duel", "block", length="quick") == duel
    assert awaited_by(ann)[1:] == [("duel", ""), ("block", "quick")]
    visitor(ann).post(f"{duel}leave/")
    assert [booking.table for booking in ann.bookings.all()] == [invitation]


def test_joining_a_table_that_does_not_fill_adds_to_the_wait():
    ann = make_user()
    table = find(make_user(), "partners", length="quick")
    find(ann, "duel")
    visitor(ann).post(f"{table}join/")
    assert awaited_by(ann) == [("duel", ""), ("partners", "quick")]
    assert "You are waiting for 2 games" in visitor(ann).get("/rules/duel/").text


def test_a_private_match_with_a_clock_ends_the_wait_at_once():
    ann, now = make_user(), timezone.now()
    find(ann, "duel", "draw")
    table = joining.open_private_table(make_user(), Setup(GAMES["duel"], "", 15), now)
    joining.join_table(ann, table.pk, now)
    assert awaited_by(ann) == []


def test_a_visitors_choices_go_with_them_to_sign_in(client):
    answer = client.post("/lobby/find/", {"game": ["draw", "duel"], "length": "any"})
    assert answer.url.endswith("/lobby/%3Fgame%3Ddraw%26game%3Dduel%26length%3Dany")


@pytest.mark.parametrize("page", ["/", "/lobby/"])
def test_nobody_is_shown_a_false_crowd(page):
    ann, bob, shunned = make_user(), make_user(), make_user()
    block(ann, shunned)

    def shown_to(reader):
        text = (visitor(reader) if reader else Client()).get(page).text
        return re.findall(r"(?:One player is|\d+ players are) waiting for [\w ]+", text)

    find(ann, "all-fives")
    assert shown_to(None) == ["One player is waiting for All Fives"]
    find(ann, "all-fives", "duel", "partners")
    assert shown_to(None) == ["One player is waiting for a match"]
    assert shown_to(ann) == shown_to(shunned) == shown_to(make_user(is_bot=True)) == []
    find(bob, "partners")
    assert shown_to(None) == ["2 players are waiting for a match"]
    ann.bookings.update(present_until=timezone.now() - seconds(1))
    assert shown_to(None) == ["One player is waiting for Partners"]
    new_match(people=[bob, make_user()])
    assert shown_to(None) == []


def test_a_listed_table_counts_too_and_is_offered_only_if_it_would_start():
    host, ann, now = make_user("hilda"), make_user(), timezone.now()
    table = find(ann, "duel")
    wait_a_while()
    for game, clock, starts in (("draw", None, False), ("partners", 15, False), ("draw", 15, True)):
        joining.open_private_table(host, Setup(GAMES[game], "quick", clock), now, is_listed=True)
        assert "One player is waiting for" in visitor(ann).get("/").text
        assert ("hilda is waiting" in visitor(ann).get(table).text) == starts
    find(host, "all-fives")
    assert "One player is waiting for a match" in visitor(ann).get("/lobby/").text
    assert visitor(ann).post(action_of(visitor(ann).get("/").text, "join-")).status_code == 302
    assert ann.seats.count() == 1


def test_one_tap_on_home_joins_and_its_live_part_keeps_the_pages_language():
    find(make_user(), "all-fives")
    client = visitor(make_user())
    assert "Cincos" in client.get("/company/?lang=es", headers=HTMX).text
    assert client.post(action_of(client.get("/").text, "join-")).url.startswith("/matches/")


def test_after_a_short_wait_the_nearest_match_that_would_start_is_offered():
    ann = visitor(player := make_user())
    table = find(player, "draw", length="quick")
    assert "delay:" in ann.get(table).text
    assert "rather start now" not in ann.get(table).text
    wait_a_while()
    find(make_user(), "partners")
    assert "rather start now" in ann.get(table).text
    for name, game in (("bea", "block"), ("cat", "duel"), ("dee", "draw")):
        find(make_user(name), game, length="standard")
        page = ann.get(table).text
        assert f"{name} is waiting for" in page
    assert "rather start now" not in page
    ann.post(action_of(page, "join-"))
    assert (Match.objects.get().game, Match.objects.get().length) == ("draw", "standard")


def test_computers_fill_a_rated_table_only_once_everyone_there_has_agreed():
    people = ann, bob, cat = [make_user() for _ in "abc"]
    table = next(iter([find(person, "partners") for person in people]))
    assert "accept-computers" not in visitor(ann).get(table).text
    wait_a_while()
    agree = action_of(visitor(ann).get(table).text, "accept-computers")
    for person in (ann, make_user(), bob):
        assert visitor(person).post(agree).url == table
    assert "2 of 3 have agreed" in visitor(cat).get(table).text
    assert "can start with computers" in visitor(cat).get("/puzzles/").text
    url = visitor(cat).post(agree).url
    match = Match.objects.get()
    assert (match.rated, len(match.people), Booking.objects.count()) == (False, 3, 0)
    assert visitor(cat).post(agree).url == url == match.get_absolute_url()


def test_someone_at_several_tables_is_shown_the_one_that_awaits_their_answer():
    ann, bob = make_user(), make_user()
    table = find(ann, "mexican-train", "partners")
    visitor(bob).post(f"{find(bob, 'partners', 'mexican-train')}computers/")
    assert "Partners starts now, unrated" in visitor(ann).get(table).text


def test_those_who_agreed_start_when_the_one_who_did_not_leaves():
    people = [make_user() for _ in "abc"]
    table = next(iter([find(person, "partners") for person in people]))
    for person in people[:2]:
        visitor(person).post(f"{table}computers/")
    visitor(people[2]).post(f"{table}leave/")
    sweep_tables(timezone.now())
    assert {seat.user for seat in Match.objects.get().seats.exclude(user=None)} == set(people[:2])
    assert ">Unrated<" in visitor(people[2]).get(table).text


def test_the_tables_of_one_search_are_shown_in_its_order_with_the_short_length_first():
    find(player := make_user(), "draw", "duel", "all-fives")
    shown = [Table.objects.get(pk=one.table_id).queue for one in openings(timezone.now())]
    assert shown == awaited_by(player)
    assert shown[:3] == [("draw", "quick"), ("draw", "standard"), ("duel", "")]


def test_the_offer_of_computers_comes_before_the_seats():
    find(make_user(), "partners")
    table = find(player := make_user(), "partners")
    wait_a_while()
    page = visitor(player).get(table).text
    assert page.index('id="accept-computers"') < page.index('id="seats"')
