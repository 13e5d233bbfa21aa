"""A private match waits for its players, lends their seats, and gives them back."""

import pytest

from games.engine import GAMES
from games.models import Kind, Match
from games.queries import lobby_barred_until, seats_to_return_to
from games.refusals import RefusedError
from games.services import stand_ins
from tests.support.matches import make_guest, make_user, new_match, user_at
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db
A_DAY = 24 * 3600


def patient(game="duel", people=None, **options):
    return Scene(game, people, kind=Kind.PRIVATE, clocked=False, keep_order=True, **options)


def foursome(**options):
    people = [make_user(), make_guest(), make_guest(), make_user()]
    return patient("partners", people, host_id=people[0].pk, **options)


def lend(scene, by, seat):
    stand_ins.lend_seat(scene.match.id, scene.user_id(by), seat, scene.now)


def test_with_no_clock_nobody_is_forfeited_and_the_server_has_nothing_to_do():
    scene = patient().deal()
    for seat in (0, 1):
        scene.leave(seat)
    scene.wait(30, step=30)
    assert scene.match.due_at is None
    scene.outage(600)
    scene.wait(7 * A_DAY, step=A_DAY)
    turn = scene.match.state.turn
    scene.arrive(turn)
    scene.move(turn)
    assert (scene.match.is_live, len(scene.moves)) == (True, 1)
    scene.wait(30)
    assert scene.match.due_at is None


def test_its_players_are_free_to_play_elsewhere_and_find_their_turn_first():
    scene = patient().deal()
    turn = scene.match.state.turn
    on_turn, other = user_at(scene.match, turn), user_at(scene.match, 1 - turn)
    later = patient(people=[on_turn, other])
    later.ready(0)
    assert [seat.match for seat in seats_to_return_to(on_turn)] == [scene.match, later.match]
    assert [seat.match for seat in seats_to_return_to(other)] == [later.match, scene.match]
    assert new_match(people=[on_turn, other]).rated


def test_a_private_first_deal_waits_even_with_a_clock_and_bars_nobody():
    people = [make_user(), make_user()]
    for _ in range(2):
        scene = Scene(people=people, kind=Kind.PRIVATE, keep_order=True)
        scene.leave(0)
        scene.wait(600, step=60)
        assert scene.match.is_live
        scene.resign(0)
    assert [lobby_barred_until(person, scene.now) for person in people] == [None, None]


@pytest.mark.parametrize("turn_seconds", [30, 60])
def test_a_longer_clock_runs_out_later(turn_seconds):
    scene = Scene(kind=Kind.PRIVATE, turn_seconds=turn_seconds).deal()
    assert scene.seen_by(0)["remaining_ms"] == turn_seconds * 1000
    scene.wait(turn_seconds - 1, step=10)
    assert scene.moves == []
    scene.wait(2)
    assert scene.moves == ["timeout"]


def test_an_empty_chair_can_be_lent_after_thirty_seconds_and_comes_back_on_return():
    scene = foursome().deal()
    with pytest.raises(RefusedError):
        lend(scene, 3, 1)
    scene.leave(1)
    scene.wait(29, step=10)
    with pytest.raises(RefusedError, match="30 seconds"):
        lend(scene, 3, 1)
    scene.wait(1)
    lend(scene, 3, 1)
    assert scene.seen_by(0)["players"][1].items() >= {"lent": True, "stand_in": True}.items()
    scene.arrive(1)
    assert scene.seen_by(0)["players"][1].items() >= {"lent": False, "computer": None}.items()


def test_lending_the_last_seat_that_is_not_ready_deals():
    scene = foursome()
    scene.leave(2)
    for seat in (0, 1, 3):
        scene.ready(seat)
    scene.wait(30, step=10)
    lend(scene, 0, 2)
    assert scene.match.is_dealt


def test_no_seat_is_lent_at_a_table_of_two():
    scene = patient().deal()
    scene.leave(1)
    scene.wait(60, step=30)
    with pytest.raises(RefusedError):
        lend(scene, 0, 1)


def test_each_computer_keeps_its_own_level():
    sitters = [make_user(), "easy", make_guest(), "expert"]
    match = new_match(GAMES["partners"], sitters, kind=Kind.PRIVATE, keep_order=True)
    assert [seat.level for seat in Match.objects.get(pk=match.pk).seat_list] == [
        "",
        "easy",
        "",
        "expert",
    ]
