import random

import pytest

from accounts.models import User
from games.engine import GAMES
from games.realtime.switchboard import switchboard
from games.refusals import RefusedError
from games.services import computers, hints
from games.services.starting import start_practice
from ratings.models import Rating
from tests.support.matches import make_user, play_randomly, play_record, rule_case
from tests.support.scene import START, Scene

pytestmark = pytest.mark.django_db


@pytest.fixture
def computer_on_turn():
    scene = Scene.practice("draw", clocked=False).deal()
    scene.move(0)
    return scene


@pytest.mark.parametrize("game", GAMES)
def test_only_duel_has_a_clock_and_it_can_be_turned_off(game):
    player = make_user()
    clocks = [
        start_practice(GAMES[game], "quick", player, START, level="easy", clock=clock).clocked
        for clock in (True, False)
    ]
    assert clocks == [game == "duel", False]


def test_a_lone_player_sits_first_and_has_all_day_to_be_ready():
    scene = Scene.practice("mexican-train")
    scene.wait(3600, step=600)
    assert [seat.is_computer for seat in scene.match.seat_list] == [False, True, True, True]
    assert (scene.match.phase, scene.seen_by(0)["remaining_ms"]) == ("waiting", None)


def test_the_match_and_its_clock_wait_for_a_lone_player():
    scene = Scene.from_case("duel: a drawn tile that fits must be played", 1, kind="practice")
    scene.wait(4)
    scene.leave(0)
    scene.wait(3600, step=600)
    scene.arrive(0)
    assert (scene.moves, scene.seen_by(0)["remaining_ms"]) == (["6-0"], 11_000)
    scene.wait(11)
    assert scene.moves == ["6-0", "timeout"]


def test_a_turn_that_began_while_they_were_away_is_no_longer_than_any_other():
    scene = Scene.practice()
    scene.leave(0)
    scene.wait(5)
    play_record(scene.match, rule_case("duel: a drawn tile that fits must be played"), scene.now, 1)
    scene.wait(20)
    scene.arrive(0)
    assert scene.seen_by(0)["remaining_ms"] == 15_000


def test_a_computer_is_woken_once_and_moves_once(computer_on_turn):
    scene = computer_on_turn
    scene.wait(0.5)
    assert scene.woken == []
    scene.wait(2, step=0.25)
    [call] = scene.woken
    computers.play_turn(*call, lambda: scene.now)
    computers.play_turn(*call, lambda: scene.now)
    assert len(scene.moves) == 2


def test_the_fast_pace_wakes_it_sooner(computer_on_turn):
    scene = Scene.practice("draw", clocked=False).deal()
    computers.set_pace(scene.match.id, scene.user_id(0), "fast", scene.now)
    scene.move(0)
    scene.wait(0.25)
    assert [match_id for match_id, _ in scene.woken] == [scene.match.id]


def test_a_silent_computers_queue_does_not_stall_the_match(computer_on_turn):
    computer_on_turn.wait(4)
    assert len(computer_on_turn.moves) == 2


def test_practice_moves_no_rating_and_no_counter():
    match = play_randomly(Scene.practice().match, random.Random(2))
    assert match.phase == "finished"
    assert not Rating.objects.exists()
    assert list(User.objects.values_list("wins", "losses")) == [(0, 0)]


def test_hints_and_pace_are_refused_between_people(duel):
    with pytest.raises(RefusedError, match="no hints"):
        hints.ask(duel.match.id, duel.user_id(0), print)
    with pytest.raises(RefusedError, match="only in practice"):
        computers.set_pace(duel.match.id, duel.user_id(0), "fast", duel.now)


def test_there_is_no_hint_for_the_computers_turn(computer_on_turn):
    with pytest.raises(RefusedError, match="not your turn"):
        hints.ask(computer_on_turn.match.id, computer_on_turn.user_id(0), print)


@pytest.mark.slow
def test_a_position_is_searched_once_however_often_a_hint_is_asked_for(monkeypatch):
    scene, jobs, pushed = Scene.practice("draw").deal(), [], []
    monkeypatch.setattr(switchboard, "publish", lambda topic, push: pushed.append(push))
    for _ in range(3):
        hints.ask(scene.match.id, scene.user_id(0), lambda *job: jobs.append(job))
    hints.give(*jobs[0])
    hints.ask(scene.match.id, scene.user_id(0), lambda *job: jobs.append(job))
    assert (len(jobs), len(pushed), pushed[0]) == (1, 2, pushed[1])
