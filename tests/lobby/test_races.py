from functools import partial

import pytest
from django.utils import timezone

from accounts.blocks import block
from games.engine import GAMES
from games.models import Match
from lobby.models import Booking
from lobby.services import joining
from lobby.services.joining import Setup
from lobby.services.seating import LobbyError
from tests.support.matches import make_user
from tests.support.races import race

pytestmark = pytest.mark.django_db(transaction=True)

TIMES = 10


def finding(player):
    return partial(joining.find_match, player, "duel", "", timezone.now())


def test_of_two_joins_of_one_table_one_gets_the_seat():
    for count in range(1, TIMES + 1):
        table = finding(make_user())()
        joins = [partial(joining.join_table, make_user(), table.pk, timezone.now()) for _ in "ab"]
        results = race(*joins, expected=LobbyError)
        assert {type(result) for result in results} == {Match, LobbyError}
        assert Match.objects.count() == count


def test_two_people_double_clicking_together_meet_once():
    for count in range(1, TIMES + 1):
        first, second = make_user(), make_user()
        race(finding(first), finding(first), finding(second), finding(second))
        assert (Match.objects.count(), Booking.objects.count()) == (count, 0)
        assert first.seats.get().match == second.seats.get().match


def test_a_cancel_against_a_join_leaves_a_match_or_a_refusal():
    for _ in range(TIMES):
        host = make_user()
        table = finding(host)()
        joined, _ = race(
            partial(joining.join_table, make_user(), table.pk, timezone.now()),
            partial(joining.leave_table, host),
            expected=LobbyError,
        )
        table.refresh_from_db()
        assert (table.status, type(joined)) in [("started", Match), ("cancelled", LobbyError)]


def test_a_block_against_a_join_never_leaves_the_two_at_one_table():
    for _ in range(TIMES):
        host, other = make_user(), make_user()
        table = joining.open_private_table(
            host, Setup(GAMES["mexican-train"], "quick", 15), timezone.now()
        )
        join = partial(joining.join_table, other, table.pk, timezone.now())
        race(join, partial(block, host, other), expected=LobbyError)
        assert [booking.user for booking in table.bookings.all()] == [host]
