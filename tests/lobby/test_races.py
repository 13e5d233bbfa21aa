from functools import partial

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.blocks import block
from games.engine import GAMES
from games.models import Match
from games.services.starting import AlreadyPlayingError
from lobby.models import Booking, Queue
from lobby.services import joining
from lobby.services.joining import Setup
from lobby.services.seating import LobbyError
from tests.support.matches import make_user, new_match
from tests.support.races import race

pytestmark = pytest.mark.django_db(transaction=True)

TIMES = 10


def finding(player):
    return partial(joining.find_match, player, [Queue("duel")], timezone.now())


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


def seeking(player, *games):
    queues = [Queue(game, "quick" if GAMES[game].goals else "") for game in games]
    return partial(joining.find_match, player, queues, timezone.now())


def test_someone_whose_three_tables_fill_together_is_seated_once():
    games = ("duel", "draw", "all-fives")
    for count in range(1, TIMES + 1):
        seeking(ann := make_user(), *games)()
        others = [make_user() for _ in games]
        race(*map(seeking, others, games))
        assert (ann.seats.count(), ann.bookings.count(), Match.objects.count()) == (1, 0, count)
        assert sorted(one.seats.count() + 2 * one.bookings.count() for one in others) == [1, 2, 2]
        for other in others:
            joining.leave_table(other)


def test_four_who_ask_for_everything_together_make_two_matches():
    for _ in range(3):
        people = [make_user() for _ in "abcd"]
        race(*(seeking(person, *GAMES) for person in people))
        assert [person.seats.count() for person in people] == [1] * 4
        assert not Booking.objects.exists()


def test_a_match_that_starts_without_the_lobbys_lock_seats_nobody_twice():
    def rematch(player, opponent):
        with transaction.atomic():
            return new_match(people=[player, opponent])

    for _ in range(TIMES):
        ann, bob = make_user(), make_user()
        seeking(ann, "duel", "draw")()
        starts = seeking(bob, "duel", "draw"), partial(rematch, ann, make_user())
        race(*starts, expected=AlreadyPlayingError)
        assert ann.seats.count() == 1
        assert (bob.seats.count(), bob.bookings.count()) in [(1, 0), (0, 2)]
        joining.leave_table(bob)
