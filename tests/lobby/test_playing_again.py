"""A group that plays match after match keeps its people and its count of wins."""

import random

import pytest
from django.utils import timezone

from dominoes_site.moderation import actions
from games.engine import GAMES
from games.frames.snapshots import snapshot
from games.models import Kind
from games.services import endings, rematches, stand_ins
from lobby.services import hosting, joining, seating
from lobby.services.joining import Setup
from tests.support.accounts import visitor
from tests.support.matches import (
    connect,
    deal,
    make_guest,
    make_user,
    new_match,
    play_randomly,
    reload,
)
from tests.support.moderation import decision
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def lose(match, loser):
    endings.resign(deal(match).id, loser.pk, timezone.now())
    return reload(match)


def rematch_of(match, now=None):
    for seat in match.people:
        rematches.wish_rematch(match.id, seat.user_id, True, now or timezone.now())
    return reload(reload(match).rematch)


@pytest.fixture
def played():
    """Ben has won one match at Ana's table."""
    ana, ben, now = make_user("ana"), make_user("ben"), timezone.now()
    setup = Setup(GAMES["duel"], "", None)
    table = joining.open_private_table(ana, setup, now, waits_for_host=True)
    joining.join_table(ben, table.pk, now)
    return table, ana, ben, lose(hosting.start_early(ana, table.pk, "easy", now), ana)


@pytest.mark.parametrize("then", ["leaves", "plays the computer"])
def test_play_again_shows_on_the_others_result_for_as_long_as_it_is_true(played, then):
    table, ana, ben, match = played

    def waiting():
        players = snapshot(reload(match), None, timezone.now())["players"]
        return [player["name"] for player in players if player["waits_at_table"]]

    joining.join_table(ana, table.pk, timezone.now())
    assert waiting() == ["ana"]
    joining.leave_table(ana if then == "leaves" else ben, table.pk)
    if then != "leaves":
        hosting.start_early(ana, table.pk, "easy", timezone.now())
    assert waiting() == []


@pytest.mark.parametrize("opponent", ["person", "computer"])
def test_wins_outlast_a_match_that_their_owner_sits_out(played, opponent):
    (table, ana, ben, _), now = played, timezone.now()
    joining.join_table(ana, table.pk, now)
    joining.leave_table(ben, table.pk)
    if opponent == "person":
        joining.join_table(make_user(), table.pk, now)
    lose(hosting.start_early(ana, table.pk, "easy", now), ana)
    assert ("ben", "", 1) in visitor(ana).get(table.get_absolute_url()).context["tally"]()

    joining.join_table(ana, table.pk, now)
    for seat in seating.load(table.pk).bookings.exclude(user=ana):
        joining.leave_table(seat.user, table.pk)
    for seat in (0, 1):
        hosting.unseat(ana, table.pk, seat, None, now)
    joining.join_table(ben, table.pk, now)
    assert hosting.start_early(ana, table.pk, "easy", now).seat_of(ben.pk).series_wins == 1


def test_a_voided_match_counts_in_no_later_score_of_its_series():
    ana, ben = make_user(), make_user()
    first = lose(new_match(people=[ana, ben]), ana)
    second = lose(rematch_of(first), ana)
    third = rematch_of(second)
    actions.void(first, decision())
    assert [reload(m).wins_by_person[ben.pk] for m in (first, second, third)] == [0, 1, 1]


def test_a_rematch_keeps_a_guest_whose_chair_was_lent():
    people = [make_user(), make_user(), guest := make_guest()]
    scene = Scene("partners", people, kind=Kind.PRIVATE, clocked=False, keep_order=True).deal()
    scene.leave(2)
    scene.wait(30, step=30)
    stand_ins.lend_seat(scene.match.id, people[0].pk, 2, scene.now)
    play_randomly(scene.match, random.Random(0), scene.now)
    again = deal(rematch_of(scene.match, scene.now))
    assert (again.is_dealt, again.seat_list[2].user, again.seat_list[2].lent) == (True, guest, True)
    connect(again, 2, scene.now)
    assert len(reload(again).people) == 3
