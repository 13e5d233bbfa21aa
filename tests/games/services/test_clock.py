import random

import pytest

from games.models import Kind, Match
from games.refusals import RefusedError
from games.services import clock
from tests.support.matches import make_user, play_randomly, seconds
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def test_a_turn_lasts_fifteen_seconds_and_a_timeout_draws_and_keeps_it(duel):
    duel.wait(14.9)
    assert (duel.moves, duel.seen_by(1)["remaining_ms"]) == (["6-0"], 100)
    duel.wait(0.1)
    state = duel.seen_by(0)
    assert duel.moves == ["6-0", "timeout"]
    assert (state["turn"], len(state["hand"]), state["remaining_ms"]) == (0, 8, 15_000)


def test_advancing_twice_acts_once(duel):
    duel.wait(15)
    clock.advance(duel.match.id, duel.now)
    assert duel.moves == ["6-0", "timeout"]


@pytest.mark.parametrize(("spent", "left_ms"), [(4, 11_000), (13, 5_000)])
def test_a_draw_keeps_the_deadline_but_leaves_five_seconds(duel, spent, left_ms):
    duel.wait(spent)
    duel.move(0, "draw")
    assert duel.seen_by(0)["remaining_ms"] == left_ms
    duel.move(0, "6-2@left")
    assert duel.seen_by(0)["remaining_ms"] == 15_000


def test_a_mexican_train_double_starts_a_new_turn_for_its_cover():
    scene = Scene.from_case(
        "mexican-train: a double keeps the turn for its cover",
        stop_before=1,
        people=[make_user() for _ in range(4)],
    )
    scene.wait(12)
    scene.move(1, "3-3@mexican")
    assert (scene.seen_by(1)["turn"], scene.seen_by(1)["remaining_ms"]) == (1, 15_000)


@pytest.mark.parametrize("swept_first", [True, False])
def test_a_late_move_is_refused(duel, swept_first):
    version = duel.match.version
    duel.now += seconds(15.01)
    duel.pulse()
    if swept_first:
        duel.sweep()
    with pytest.raises(RefusedError) as refusal:
        duel.move(0, "draw", version)
    assert refusal.value.reason == "late"
    assert duel.moves == ["6-0", "timeout"]


def test_the_third_timeout_in_a_round_forfeits(duel):
    duel.wait(44)
    assert duel.seen_by(1)["players"][0]["timeouts"] == 2
    assert duel.match.is_live
    duel.wait(1)
    assert duel.ending == ("finished", "timeouts", 0)
    assert duel.match.state.winners == (1,)


def test_timeouts_are_counted_afresh_each_round():
    scene = Scene("draw", length="standard").deal()
    scene.wait(30)
    play_randomly(scene.match, random.Random(1), scene.now, lambda match: match.phase == "waiting")
    scene.deal()
    assert [player["timeouts"] for player in scene.seen_by(0)["players"]] == [0, 0]


def test_a_private_table_can_have_no_clock():
    scene = Scene(kind=Kind.PRIVATE, clocked=False).deal()
    scene.wait(600, step=60)
    assert (scene.moves, scene.seen_by(0)["remaining_ms"]) == ([], None)


def test_a_match_that_raises_is_put_off_and_does_not_stop_the_sweep(duel, caplog):
    broken = Scene().deal().match
    Match.objects.filter(pk=broken.pk).update(position="{}", due_at=duel.now)
    duel.wait(15, step=15)
    assert duel.moves == ["6-0", "timeout"]
    assert Match.objects.get(pk=broken.pk).due_at > duel.now
    assert broken.id in caplog.text
