"""An outage of the site costs nobody a turn or a match. `tests/drills` stages real ones."""

import pytest

from games.models import Process
from ratings.models import Rating
from tests.support.matches import seconds
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def move_to_another_process(scene, seat, dies_in):
    """Put a seat's socket on a process whose pulse stops that many seconds from now."""
    scene.leave(seat)
    Process.objects.create(
        id="doomed",
        role=Process.Role.WEB,
        up_since=scene.now - seconds(3600),
        alive_at=scene.now + seconds(dies_in),
    )
    scene.arrive(seat, "doomed")


def test_a_deadline_missed_in_an_outage_becomes_a_full_turn(duel):
    duel.outage(120)
    duel.sweep()
    assert (duel.moves, duel.seen_by(0)["remaining_ms"]) == (["6-0"], 15_000)
    duel.wait(15)
    assert duel.moves == ["6-0", "timeout"]


def test_an_outage_that_ends_just_before_the_deadline_counts_too(duel):
    duel.outage(14)
    duel.wait(5)
    assert duel.moves == ["6-0"]


def test_a_move_that_is_late_only_through_an_outage_is_played(duel):
    duel.outage(120)
    duel.move(0, "draw")
    assert duel.moves == ["6-0", "draw"]


def test_an_absent_player_gets_a_full_grace_period_after_an_outage(duel):
    duel.leave(1)
    duel.wait(10)
    duel.outage(120)
    duel.sweep()
    duel.wait(29)
    assert duel.match.is_live
    duel.wait(1)
    assert duel.ending == ("finished", "left", 1)


def test_an_outage_is_no_no_show():
    scene = Scene()
    scene.outage(120)
    scene.sweep()
    assert (scene.match.phase, scene.seen_by(0)["remaining_ms"]) == ("waiting", 20_000)


def test_nobody_times_out_on_a_process_that_died_before_the_deadline(duel):
    move_to_another_process(duel, 0, dies_in=14)
    duel.wait(25)
    assert duel.moves == ["6-0"]
    assert not duel.seen_by(1)["players"][0]["present"]
    duel.arrive(0)
    duel.move(0, "draw")
    assert duel.moves == ["6-0", "draw"]


def test_if_nobody_comes_back_the_match_is_aborted_unrated(duel):
    duel.wait(29)
    duel.leave(0)
    duel.leave(1)
    duel.outage(120)
    duel.sweep()
    duel.wait(29)
    assert (duel.match.is_live, duel.moves) == (True, ["6-0", "timeout"])
    duel.wait(1)
    assert duel.ending == ("aborted", "outage", None)
    assert not Rating.objects.exists()


def test_sockets_lost_while_their_process_hung_abort_the_match_too(duel):
    duel.outage(120)
    duel.sweep()
    for seat in (0, 1):
        duel.wait(2)
        duel.leave(seat)
    duel.wait(30)
    assert duel.ending == ("aborted", "outage", None)


def test_an_outage_is_no_excuse_for_leaving_well_after_it(duel):
    duel.leave(1)
    duel.outage(0.1)
    duel.wait(13)
    duel.leave(0)
    duel.wait(60)
    assert duel.ending == ("finished", "left", 1)


def test_the_first_to_come_back_restarts_the_clocks(duel):
    duel.leave(0)
    duel.leave(1)
    duel.outage(120)
    duel.sweep()
    duel.wait(25)
    duel.arrive(0)
    state = duel.seen_by(0)
    assert (state["remaining_ms"], state["players"][1]["grace_ms"]) == (15_000, 30_000)
