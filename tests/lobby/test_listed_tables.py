from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.blocks import block
from dominoes_site.moderation.removal import remove_from_play
from games.models import Kind, Match, Topic
from games.services import endings
from lobby.models import Booking, Table
from tests.support.accounts import visitor
from tests.support.friends import open_a_page
from tests.support.ladders import ban
from tests.support.lobby import sweep_tables
from tests.support.matches import deal, make_guest, make_user, new_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    return make_user("ana")


def open_table(host, **fields):
    form = {"game": "partners", "listed": "true", **fields}
    return visitor(host).post("/lobby/invite/", form).url


def is_shown(table, reader=None):
    return table in visitor(reader or make_user()).get("/lobby/").text


def test_a_pair_finds_another_pair_and_plays_by_its_own_rules(client, host):
    table, partner = open_table(host, style="cuban", clock="30", listed="false"), make_guest()
    visitor(partner).post(f"{table}join/", {"seat": 2})
    assert not is_shown(table)
    visitor(host).post(f"{table}listing/", {"listed": "true"})
    lobby = client.get("/lobby/").text
    assert all(words in lobby for words in (table, "Cuban", "30 seconds a turn", "2 seats free"))
    assert "Nobody is waiting" not in lobby
    assert visitor(partner).post(f"{table}join/", {"name": "Pat"}).url == table
    for _ in range(2):
        visitor(make_user()).post(f"{table}join/")
    match = Match.objects.get()
    assert (match.kind, match.rated, match.options) == (Kind.PRIVATE, False, {"style": "cuban"})
    assert [seat.user for seat in match.seats_by_side[0]] == [host, partner]
    assert not is_shown(table)


def test_only_accounts_list_a_table_or_join_one(client, host):
    guests_table = open_table(guest := make_guest())
    visitor(guest).post(f"{guests_table}listing/", {"listed": "true"})
    assert not Table.objects.get().is_listed
    table = open_table(host)
    for stranger in (client, visitor(guest)):
        assert stranger.post(f"{table}join/").url.startswith("/accounts/login/")
    assert Booking.objects.count() == 2


def test_only_its_host_unlists_it_and_open_lobbies_hear(host, django_capture_on_commit_callbacks):
    table, other = open_table(host), make_user()
    visitor(other).post(f"{table}join/")
    visitor(other).post(f"{table}listing/", {"listed": "false"})
    assert is_shown(table)
    with django_capture_on_commit_callbacks(execute=True):
        visitor(host).post(f"{table}listing/", {"listed": "false"})
    assert Topic.objects.filter(name="lobby").exists()
    assert not is_shown(table)


def test_a_host_lists_one_table_at_a_time(host):
    first, again, second = open_table(host), open_table(host), open_table(host, game="block")
    assert (again, is_shown(first), is_shown(second)) == (first, False, True)


def test_a_full_table_is_not_shown(host):
    table = open_table(host, game="duel", start="host")
    visitor(make_user()).post(f"{table}join/")
    assert Table.objects.get().is_open
    assert not is_shown(table)


def test_it_is_shown_only_while_its_host_is_on_the_site(host):
    table = open_table(host)
    visitor(make_user()).post(f"{table}join/")
    host.bookings.update(present_until=timezone.now() - timedelta(seconds=1))
    assert not is_shown(table)
    visitor(host).get(table)
    assert is_shown(table)


def test_a_host_who_is_playing_elsewhere_is_not_at_it(host):
    table = open_table(host)
    open_a_page(host, new_match(people=[host, make_user()]))
    Booking.objects.update(present_until=timezone.now() - timedelta(seconds=1))
    sweep_tables(timezone.now())
    assert not is_shown(table)


def test_blocks_and_bans_hold(host):
    table, (seated, blocked, banned) = open_table(host), (make_user() for _ in range(3))
    visitor(seated).post(f"{table}join/")
    block(seated, blocked)
    ban(banned, None)
    for player in (blocked, banned):
        assert not is_shown(table, player)
        visitor(player).post(f"{table}join/")
    assert Table.objects.get().sitters == [host.pk, seated.pk]
    remove_from_play(host, timezone.now())
    assert not is_shown(table)


def test_a_group_that_plays_again_is_not_listed_unasked(host):
    table, other = open_table(host, game="duel"), make_user()
    visitor(other).post(f"{table}join/")
    endings.resign(deal(Match.objects.get()).id, other.pk, timezone.now())
    visitor(host).post(f"{table}join/")
    visitor(other).post(f"{table}leave/")
    assert not is_shown(table)
    visitor(host).post(f"{table}listing/", {"listed": "true"})
    assert is_shown(table)


def test_a_slip_lists_nothing(host):
    response = visitor(host).post("/lobby/invite/", {"game": "duel", "listed": "flase"})
    assert (response.status_code, Table.objects.count()) == (400, 0)


def test_a_forgotten_table_is_not_listed_again_when_its_host_comes_back(host):
    table = open_table(host)
    sweep_tables(timezone.now() + timedelta(minutes=5))
    assert Table.objects.get().is_listed
    sweep_tables(timezone.now() + timedelta(minutes=15))
    visitor(host).get(table)
    assert not is_shown(table)


@pytest.mark.parametrize(
    ("form", "terms", "is_changed"),
    [
        ({"game": "partners", "style": "classic"}, "100 points", False),
        ({"game": "partners", "style": "cuban"}, "Cuban", False),
        ({"game": "draw", "seats": 3}, "3 players", False),
        ({"game": "draw", "target": 50}, "50 points", True),
    ],
)
def test_only_a_changed_rule_is_called_a_house_rule(form, terms, is_changed):
    visitor(make_user()).post("/lobby/invite/", form | {"listed": "true"})
    for part in (reverse("company"), "/lobby/"):
        shown = visitor(make_user()).get(part, headers={"HX-Request": "true"}).text
        assert (terms in shown, "House rules" in shown) == (True, is_changed)


def test_a_stranger_whom_the_host_blocks_is_told_that_their_seat_has_gone(host):
    table, stranger = open_table(host), make_user()
    visitor(stranger).post(f"{table}join/")
    block(host, stranger)
    assert "The host took you off this table." in visitor(stranger).get(table).text
    assert Table.objects.get().sitters == [host.pk]
