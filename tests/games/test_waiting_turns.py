import pytest

from games.models import Kind
from games.queries import waiting_turns
from tests.support.matches import make_user, new_match, seconds
from tests.support.scene import START, Scene

pytestmark = pytest.mark.django_db


def test_a_turn_waits_for_whoever_is_to_move_until_the_match_ends():
    scene = Scene(kind=Kind.PRIVATE, clocked=False).deal()
    first = scene.match.state.turn

    def awaited():
        return [turn.index for seat in scene.match.people for turn in waiting_turns(seat.user)]

    assert awaited() == [first]
    scene.move(first)
    assert awaited() == [1 - first]
    scene.resign(first)
    assert awaited() == []


@pytest.mark.parametrize(("kind", "clocked"), [(Kind.PRIVATE, True), (Kind.PRACTICE, False)])
def test_no_other_kind_of_match_counts(kind, clocked):
    match = new_match(kind=kind, clocked=clocked)
    assert match.people[0].is_awaited
    assert waiting_turns(match.people[0].user) == []


def test_the_turn_that_has_waited_longest_comes_first():
    ana, waiting = make_user(), {"kind": Kind.PRIVATE, "clocked": False}
    matches = {
        age: new_match(people=[ana, make_user()], now=START - seconds(age), **waiting)
        for age in (5, 9, 1)
    }
    assert [seat.match for seat in waiting_turns(ana)] == [matches[9], matches[5], matches[1]]


def test_home_puts_a_waiting_turn_ahead_of_an_open_table(client):
    match = Scene(kind=Kind.PRIVATE, clocked=False).deal().match
    client.force_login(match.seat_on_turn.user)
    client.post("/lobby/invite/", {"game": "duel", "clock": "off"})
    assert "Your Duel table is open." in client.get("/rules/duel/").text
    assert "1 match is waiting for you." in client.get("/").text
