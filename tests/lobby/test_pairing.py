import pytest
from django.core.exceptions import PermissionDenied

from accounts.models import Block
from games.engine import GAMES
from games.models import Connection, Match, Seat
from lobby import queries
from lobby.models import Booking, Queue, Table
from lobby.services import hosting, joining, seating
from lobby.services.joining import Setup
from lobby.services.seating import LobbyError
from ratings.models import Rating
from tests.support.lobby import sweep_tables
from tests.support.matches import (
    TEST_PROCESS,
    keep_site_up,
    make_guest,
    make_user,
    new_match,
    seconds,
)
from tests.support.scene import START

pytestmark = pytest.mark.django_db


def find(player, game="duel", length="", now=START):
    return joining.find_match(player, [Queue(game, length)], now)


def tend(after):
    keep_site_up(START + seconds(after))
    sweep_tables(START + seconds(after))


def players_of(match):
    return {seat.user for seat in match.seat_list} - {None}


def go_online(player):
    keep_site_up(START)
    return Connection.objects.create(
        id=f"c{player.pk}", process_id=TEST_PROCESS, user=player, opened_at=START
    )


def test_the_first_waits_and_the_second_starts_a_rated_match():
    first, second = make_user(), make_user()
    table = find(first)
    assert isinstance(table, Table)
    assert find(first) == table
    match = find(second)
    assert (players_of(match), match.rated, match.kind) == ({first, second}, True, "public")
    assert find(first) == find(second) == match
    assert (queries.public_tables().count(), queries.playing_count()) == (0, 2)


def test_the_table_nearest_in_that_games_rating_is_chosen():
    seeker, hosts = make_user(), {}
    Rating.objects.create(user=seeker, game="duel", elo=1500)
    for elo in (1100, 1440, 1600):
        hosts[elo] = host = make_user()
        Rating.objects.create(user=host, game="duel", elo=elo)
        Rating.objects.create(user=host, game="draw", elo=2600 - elo)
        table = Table.objects.create(game="duel", created_at=START)
        Booking.objects.create(table=table, user=host, present_until=START)
    assert players_of(find(seeker)) == {seeker, hosts[1440]}


def test_games_and_lengths_are_paired_apart_and_a_new_search_replaces_the_last():
    first, second = make_user(), make_user()
    find(first, "draw", "quick")
    abandoned = find(second, "draw", "standard")
    find(second, "all-fives", "quick")
    abandoned.refresh_from_db()
    assert (abandoned.status, queries.public_tables().count()) == ("cancelled", 2)
    assert not Match.objects.exists()


@pytest.mark.parametrize("host_blocks", [True, False])
def test_a_block_either_way_keeps_two_apart(host_blocks):
    host, other = make_user(), make_user()
    blocker, blocked = (host, other) if host_blocks else (other, host)
    Block.objects.create(blocker=blocker, blocked=blocked)
    table = find(host)
    with pytest.raises(LobbyError, match="can't join"):
        joining.join_table(other, table.pk, START)
    assert isinstance(find(other), Table)


def test_joining_your_own_table_seats_nobody_against_themselves():
    host = make_user()
    table = find(host)
    assert joining.join_table(host, table.pk, START) == table
    assert Booking.objects.count() == 1


def test_the_banned_the_barred_and_guests_are_kept_out():
    with pytest.raises(PermissionDenied, match="cheating"):
        find(make_user(banned_at=START, ban_reason="cheating"))
    with pytest.raises(LobbyError, match="Sign in"):
        find(make_guest())
    dodger = make_user()
    for _ in range(2):
        new_match(people=[dodger, make_user()])
        Seat.objects.update(engaged=False)
        dodger.seats.update(no_show_at=START)
    with pytest.raises(LobbyError, match="in 90 seconds"):
        find(dodger, now=START + seconds(30))


def test_a_table_stays_open_while_its_host_is_on_the_site():
    host = make_user()
    find(host)
    tend(after=29)
    socket = go_online(host)
    tend(after=100_000)
    socket.delete()
    tend(after=100_005)
    assert queries.public_tables().exists()
    tend(after=100_007)
    assert not queries.public_tables().exists()


def test_an_outage_closes_no_table():
    find(make_user())
    back = START + seconds(600)
    keep_site_up(back, since=back)
    sweep_tables(back)
    assert queries.public_tables().exists()


def test_someone_who_got_into_another_match_is_not_paired():
    host = make_user()
    find(host)
    new_match(people=[host, make_user()])
    assert isinstance(find(make_user()), Table)
    assert not host.bookings.exists()


def test_mexican_train_starts_when_full_or_when_the_host_says():
    host, second = make_user(), make_user()
    table = find(host, "mexican-train", "quick")
    assert find(second, "mexican-train", "quick") == table
    with pytest.raises(LobbyError, match="Only the host"):
        hosting.start_early(second, table.pk, "easy", START)
    match = hosting.start_early(host, table.pk, "easy", START)
    assert sorted(seat.level for seat in match.seat_list) == ["", "", "easy", "easy"]
    assert (match.rated, match.clocked) == (False, True)

    results = [find(make_user(), "mexican-train", "quick") for _ in range(4)]
    assert [type(result) for result in results] == [Table, Table, Table, Match]


def test_a_two_seat_table_cannot_be_started_with_a_computer():
    host = make_user()
    with pytest.raises(LobbyError):
        hosting.start_early(host, find(host).pk, "easy", START)


def test_a_private_table_is_unlisted_unrated_and_open_to_a_guest():
    host, guest = make_user(), make_guest()
    table = joining.open_private_table(host, Setup(GAMES["all-fives"], "standard", None), START)
    assert not queries.public_tables()
    assert type(find(make_user(), "all-fives", "standard")) is Table
    match = joining.join_table(guest, table.pk, START)
    assert (match.kind, match.rated, match.clocked) == ("private", False, False)
    with pytest.raises(LobbyError, match="full"):
        joining.join_table(make_guest(), table.pk, START)


def test_a_private_table_waits_for_a_host_who_went_to_send_the_link():
    host, friend = make_user(), make_guest()
    table = joining.open_private_table(host, Setup(GAMES["duel"], "", 15), START)
    tend(after=300)
    assert joining.join_table(friend, table.pk, START + seconds(300)) == table
    go_online(host)
    tend(after=302)
    assert players_of(Match.objects.get()) == {host, friend}


def test_a_private_table_goes_with_its_host():
    host = make_user()
    table = joining.open_private_table(host, Setup(GAMES["mexican-train"], "quick", 15), START)
    joining.join_table(make_guest(), table.pk, START)
    joining.leave_table(host)
    with pytest.raises(LobbyError, match="cancelled"):
        joining.join_table(make_guest(), table.pk, START)
    assert not Booking.objects.exists()


def test_invitations_that_only_wait_are_neither_loaded_nor_locked(monkeypatch):
    for _ in range(3):
        joining.open_private_table(make_user(), Setup(GAMES["duel"], "", 15), START)
    monkeypatch.setattr(Table, "from_db", lambda *row: pytest.fail("a table was loaded"))
    monkeypatch.setattr(seating, "lobby_lock", lambda: pytest.fail("the lobby was locked"))
    tend(after=2)
    tend(after=300)
    assert Booking.objects.count() == 3
