"""Setting the machine's clock back counts as an outage, and holds nothing up."""

import pytest

from games.models import Kind, Process
from games.services import uptime
from tests.support.matches import seconds
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def set_back(scene):
    scene.now -= seconds(600)
    scene.sweep()


def test_the_sweep_goes_on_pulsing(duel):
    set_back(duel)
    assert uptime.last_sweep() == duel.now


def test_a_computer_still_moves():
    scene = Scene.from_case("duel: going out", stop_before=2, kind=Kind.PRACTICE)
    assert scene.match.seat_on_turn.is_computer
    set_back(scene)
    scene.wait(1)
    assert scene.woken == [(scene.match.id, scene.match.version)]


def test_a_turn_is_a_full_one_and_no_longer(duel):
    duel.wait(10)
    set_back(duel)
    duel.wait(14)
    assert duel.moves == ["6-0"]
    duel.wait(1)
    assert duel.moves == ["6-0", "timeout"]


def test_a_grace_period_is_a_full_one_and_no_longer():
    scene = Scene(clocked=False).deal()
    scene.wait(700, step=700)
    scene.leave(1)
    set_back(scene)
    scene.wait(29)
    assert scene.match.is_live
    scene.wait(1)
    assert scene.ending == ("finished", "left", 1)


def test_a_process_that_had_died_is_still_buried(duel):
    Process.objects.create(id="dead", role=Process.Role.WEB, up_since=duel.now, alive_at=duel.now)
    set_back(duel)
    duel.wait(7)
    assert not Process.objects.filter(pk="dead").exists()
