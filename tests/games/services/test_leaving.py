import random

import pytest

from games.models import Round
from games.queries import lobby_barred_until
from games.refusals import RefusedError
from games.services import stand_ins
from ratings.models import Rating
from tests.support.matches import (
    make_user,
    new_match,
    play_randomly,
    play_record,
    rule_case,
    seconds,
    user_at,
)
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def test_no_tile_is_dealt_until_everyone_is_ready():
    scene = Scene()
    scene.ready(0)
    scene.ready(1, round_number=2)
    assert (scene.seen_by(0)["phase"], scene.seen_by(0)["hand"]) == ("waiting", [])
    assert (scene.match.version, Round.objects.get().dealt) == (0, "")
    scene.ready(1, round_number=1)
    assert (scene.seen_by(0)["phase"], len(scene.seen_by(0)["hand"])) == ("playing", 7)


def test_not_being_ready_in_twenty_seconds_aborts_unrated():
    scene = Scene()
    scene.ready(0)
    scene.wait(19)
    assert scene.match.is_live
    scene.wait(1)
    assert scene.ending == ("aborted", "no-show", 1)
    assert [bool(seat.no_show_at) for seat in scene.match.seat_list] == [False, True]
    assert not Rating.objects.exists()


@pytest.mark.parametrize(("gap", "barred"), [(599, True), (601, False)])
def test_a_second_no_show_within_ten_minutes_bars_the_lobby_for_two(gap, barred):
    dodger = make_user()
    for after in (0, gap):
        scene = Scene(people=[dodger, make_user()])
        scene.now += seconds(after)
        assert lobby_barred_until(dodger, scene.now) is None
        scene.resign(scene.match.seat_of(dodger.pk).index)
        assert scene.match.end_reason == "no-show"
    assert bool(lobby_barred_until(dodger, scene.now + seconds(119))) is barred
    assert lobby_barred_until(dodger, scene.now + seconds(120)) is None


def test_from_the_first_deal_resigning_is_a_rated_loss():
    scene = Scene().deal()
    scene.resign(0)
    assert scene.ending == ("finished", "resigned", 0)
    assert Rating.objects.get(user=scene.user_id(0)).elo == 1184
    with pytest.raises(RefusedError, match="already over"):
        scene.resign(1)


def test_a_later_round_is_dealt_after_ten_seconds_anyway():
    scene = Scene.from_case("draw: a tied block scores nothing")
    state = scene.seen_by(0)
    assert (state["phase"], state["round"], state["table"]["round"]) == ("waiting", 2, 1)
    assert len(state["shown_hands"]) == 2
    scene.wait(9)
    assert scene.match.phase == "waiting"
    scene.wait(1)
    assert (scene.seen_by(0)["phase"], scene.seen_by(0)["turn"]) == ("playing", 1)


def test_thirty_seconds_away_forfeits_and_the_clock_runs_meanwhile(duel):
    duel.wait(2)
    duel.leave(0)
    duel.wait(29)
    assert duel.moves == ["6-0", "timeout", "timeout"]
    assert duel.seen_by(1)["players"][0]["grace_ms"] == 1000
    duel.wait(1)
    assert duel.ending == ("finished", "left", 0)


def test_the_countdown_for_someone_with_two_timeouts_ends_with_their_turn(duel):
    duel.wait(32)
    duel.leave(0)
    away = duel.seen_by(1)["players"][0]
    assert (away["timeouts"], away["grace_ms"]) == (2, 13_000)
    duel.wait(13)
    assert duel.ending == ("finished", "timeouts", 0)
    assert [player["timeouts"] for player in duel.seen_by(1)["players"]] == [3, 0]


def test_a_resignation_before_the_deal_is_told_from_an_absence():
    scene = Scene()
    scene.resign(1)
    assert scene.seen_by(0)["result"] == {"reason": "no-show", "seat": 1, "resigned": True}


def test_coming_back_in_time_costs_nothing(duel):
    duel.leave(1)
    duel.wait(29)
    duel.arrive(1)
    duel.wait(10)
    assert duel.match.is_live


def test_closing_one_of_two_tabs_is_no_absence(duel):
    duel.arrive(1)
    duel.leave(1)
    assert duel.seen_by(0)["players"][1]["present"]


def test_if_both_leave_the_first_to_leave_forfeits(duel):
    duel.leave(1)
    duel.wait(0.1)
    duel.leave(0)
    duel.wait(31)
    assert duel.ending == ("finished", "left", 1)


@pytest.fixture
def train():
    return Scene("mexican-train", [make_user() for _ in range(4)]).deal()


def test_a_computer_takes_a_mexican_train_seat_and_gives_it_back(train):
    train.resign(0)
    assert train.seen_by(1)["players"][0]["stand_in"]
    with pytest.raises(RefusedError, match="not playing"):
        train.move(0)
    train.wait(2)
    assert train.woken == [(train.match.id, train.match.version)]

    play_randomly(train.match, random.Random(1), train.now, lambda match: match.state.turn == 1)
    stand_ins.reclaim_seat(train.match.id, train.user_id(0), train.now)
    assert (train.seen_by(1)["players"][0]["computer"], train.match.people[0].engaged) == (
        None,
        True,
    )


def test_resigning_and_reclaiming_cannot_restart_a_turn(train):
    train.resign(0)
    stand_ins.reclaim_seat(train.match.id, train.user_id(0), train.now)
    assert (train.match.state.turn, train.match.seat_list[0].is_computer) == (1, False)


def test_whoever_never_came_back_loses_even_if_their_stand_in_wins():
    scene = Scene("mexican-train", [make_user() for _ in range(4)])
    record = rule_case("mexican-train: a whole quick match")
    play_record(scene.match, record, scene.now, stop_before=1)
    scene.resign(0)
    match = play_randomly(scene.match, random.Random(1), scene.now)
    assert (match.state.winners, match.seat_list[0].outcome) == ((0,), "loss")
    assert scene.seen_by(1)["players"][0]["outcome"] == "loss"


def test_whoever_left_a_train_may_play_elsewhere_but_not_in_both(train):
    train.resign(2)
    new_match("duel", [user_at(train.match, 2), make_user()])
    with pytest.raises(RefusedError, match="other match"):
        stand_ins.reclaim_seat(train.match.id, train.user_id(2), train.now)
    assert train.match.seat_list[2].is_computer


def test_a_train_with_no_person_left_is_aborted(train):
    for seat in range(3):
        train.resign(seat)
    assert train.match.is_live
    train.leave(3)
    train.wait(30)
    assert train.ending == ("aborted", "left", 3)
    assert (train.seen_by(3)["turn"], train.seen_by(3)["winners"]) == (None, None)
