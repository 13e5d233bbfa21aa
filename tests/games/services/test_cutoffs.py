"""A failure of the way to the site is an outage. One player's own is not."""

import pytest

from accounts.models import User
from games.models import Connection, Kind, new_id
from games.services import cutoffs, presence
from ratings.models import Rating
from tests.support.matches import TEST_PROCESS, connect, make_user, new_match, seconds
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def fall_silent(scene, *seats):
    silences = {scene.connections[seat].pk: scene.now for seat in seats}
    cutoffs.note_silences(TEST_PROCESS, silences)


@pytest.mark.parametrize("apart", [0, 10])
def test_players_who_come_back_after_40_seconds_get_a_full_turn(duel, apart):
    duel.drop(1)
    duel.wait(apart)
    duel.drop(0)
    duel.wait(40)
    duel.arrive(1)
    state = duel.seen_by(1)
    assert duel.moves == ["6-0"]
    assert (state["remaining_ms"], state["players"][0]["grace_ms"]) == (15_000, 30_000)


def test_if_nobody_comes_back_within_a_minute_it_is_aborted_unrated(duel):
    duel.drop(0)
    duel.drop(1)
    duel.wait(59)
    assert duel.match.is_live
    duel.wait(1)
    assert (duel.ending, duel.moves) == (("aborted", "outage", None), ["6-0"])
    assert not Rating.objects.exclude(elo=1200).exists()


def test_whoever_stays_away_once_the_other_is_back_loses(duel):
    duel.drop(0)
    duel.drop(1)
    duel.wait(40)
    duel.arrive(0)
    duel.wait(30)
    assert duel.ending == ("finished", "left", 1)


@pytest.mark.parametrize("other", ["stays", "leaves", "drops later", "falls silent later"])
def test_one_player_who_pulls_the_plug_loses(duel, other):
    duel.drop(1)
    duel.wait(1)
    if other == "leaves":
        duel.leave(0)
    duel.wait(10)
    if other == "drops later":
        duel.drop(0)
    if other == "falls silent later":
        fall_silent(duel, 0)
    duel.wait(19)
    assert duel.ending == ("finished", "left", 1)


def test_a_drop_that_both_came_back_from_excuses_nothing_later(duel):
    for step in (duel.drop, duel.arrive, duel.leave):
        step(0)
        step(1)
    duel.wait(30)
    assert duel.ending == ("finished", "left", 0)


def test_a_dead_socket_that_was_replaced_already_counts_for_nothing(duel):
    dead = dict(duel.connections)
    duel.wait(1)
    for seat in (0, 1):
        duel.arrive(seat)
        presence.depart(dead[seat], duel.now, dropped=True)
        duel.leave(seat)
    duel.wait(30)
    assert duel.ending == ("finished", "left", 0)


def test_no_timeout_is_charged_while_nobody_answers_a_ping(duel):
    duel.wait(14.5)
    fall_silent(duel, 0, 1)
    duel.wait(0.75)
    assert (duel.moves, duel.seen_by(0)["remaining_ms"]) == (["6-0"], 0)
    duel.wait(0.25)
    assert (duel.moves, duel.seen_by(0)["remaining_ms"]) == (["6-0"], 15_000)


def test_a_slow_answer_only_puts_the_timeout_off(duel):
    duel.wait(14.5)
    fall_silent(duel, 0, 1)
    duel.wait(0.6)
    fall_silent(duel, 0)
    duel.wait(0.1)
    assert duel.moves == ["6-0", "timeout"]


def test_a_second_tab_that_answers_shows_that_the_way_is_open(duel):
    duel.wait(13)
    fall_silent(duel, 0, 1)
    duel.arrive(1)
    duel.wait(2)
    assert duel.moves == ["6-0", "timeout"]


def undealt_after_a_cut(kind):
    """Both were waiting on another page when the way failed, and were then seated."""
    scene = Scene(kind=kind)
    for seat in (0, 1):
        scene.leave(seat)
        waiting = Connection(new_id(), process_id=TEST_PROCESS, user_id=scene.user_id(seat))
        presence.arrive(waiting, scene.now)
        presence.depart(waiting, scene.now, dropped=True)
    return scene


def test_being_cut_off_on_the_way_to_the_table_is_no_no_show():
    scene = undealt_after_a_cut(Kind.PUBLIC)
    scene.wait(50)
    assert scene.ending == ("aborted", "outage", None)
    assert not any(seat.no_show_at for seat in scene.match.seat_list)


def test_a_tournaments_match_waits_for_an_hour_for_the_way_to_open():
    scene = undealt_after_a_cut(Kind.ARRANGED)
    scene.wait(3570, step=30)
    assert scene.match.is_live
    scene.wait(30)
    assert scene.ending == ("aborted", "outage", None)


def test_it_does_not_wait_while_the_tournaments_other_tables_play():
    scene = undealt_after_a_cut(Kind.ARRANGED)
    scene.wait(1)
    connect(new_match(kind=Kind.ARRANGED, venue=scene.match.venue, now=scene.now), 0, scene.now)
    scene.wait(59)
    assert scene.ending == ("aborted", "no-show", None)


def test_people_who_were_cut_off_long_ago_are_simply_absent():
    people = [make_user(), make_user()]
    scene = Scene(people=people, kind=Kind.ARRANGED)
    scene.leave(0)
    scene.leave(1)
    User.objects.update(cut_off_at=scene.now - seconds(3600))
    scene.wait(60)
    assert scene.ending == ("aborted", "no-show", None)
