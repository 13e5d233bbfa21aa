"""Outages that leave little trace in the pulses, and must cost nobody anything all the same."""

import pytest

from games.models import Connection, Match, Process, new_id
from games.services import presence, uptime
from tests.support.matches import TEST_PROCESS, keep_site_up, new_match, seconds
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db

WEB = Process.Role.WEB


def another_process(scene):
    since = scene.now - seconds(3600)
    return Process.objects.create(id="another", role=WEB, up_since=since, alive_at=scene.now)


def test_a_database_failure_too_short_to_leave_a_gap_gives_the_turn_back(duel):
    duel.wait(14)
    uptime.pulse(TEST_PROCESS, WEB, duel.now, was_down=True)
    duel.wait(1)
    assert (duel.moves, duel.seen_by(0)["remaining_ms"]) == (["6-0"], 15_000)


def test_a_player_who_gave_up_on_a_stalled_process_gets_the_turn_back(duel):
    another_process(duel)
    duel.leave(0)
    duel.arrive(0, "another")
    stalled = duel.connections[0]
    duel.wait(5)
    duel.arrive(0)
    uptime.pulse("another", WEB, duel.now)
    presence.depart(stalled, duel.now)
    assert duel.seen_by(0)["remaining_ms"] == 15_000


def test_a_process_that_stops_on_purpose_is_buried_at_once(duel):
    another_process(duel)
    duel.leave(0)
    duel.arrive(0, "another")
    uptime.retire("another", duel.now)
    duel.wait(1)
    state = duel.seen_by(1)
    assert (state["remaining_ms"], state["players"][0]["grace_ms"]) == (15_000, 30_000)


def test_losing_the_lobby_socket_before_the_first_deal_is_no_no_show():
    scene = Scene()
    scene.leave(0)
    in_the_lobby = Connection(new_id(), process=another_process(scene), user_id=scene.user_id(0))
    presence.arrive(in_the_lobby, scene.now)
    scene.wait(21)
    assert scene.match.phase == "waiting"


def test_one_broken_match_does_not_keep_a_dead_process_from_being_buried(duel):
    broken, process = new_match(now=duel.now), another_process(duel)
    user_id = broken.seat_list[0].user_id
    presence.arrive(Connection(new_id(), process=process, user_id=user_id, match=broken), duel.now)
    duel.arrive(0, "another")
    Match.objects.filter(pk=broken.pk).update(position="not a position")
    duel.now += seconds(7)
    keep_site_up(duel.now)
    presence.bury_dead_processes(duel.now)
    assert not Process.objects.filter(pk="another").exists()
    assert duel.match.wait_began_at == duel.now
