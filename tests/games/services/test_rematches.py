import pytest

from accounts.models import Block, User
from games.frames.snapshots import snapshot
from games.models import Kind, Match
from games.refusals import RefusedError
from games.services import endings
from games.services.rematches import wish_rematch
from tests.support.matches import deal, make_user, new_match, reload, seconds, user_at
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


@pytest.fixture
def over(duel):
    duel.resign(1)
    return duel


def wish(scene, seat, want=True):
    wish_rematch(scene.match.id, scene.user_id(seat), want, scene.now)
    return scene.seen_by(seat)["rematch"]


def test_an_accepted_offer_makes_one_match_and_the_series_runs_on(over):
    winner, version = user_at(over.match, 0), over.match.version
    assert wish(over, 0) == {"want": [0], "lapsed": [], "declined": None, "url": None}
    url = wish(over, 1)["url"]
    assert wish(over, 0)["url"] == url
    assert (Match.objects.count(), over.match.version) == (2, version)

    second = deal(reload(over.match.rematch))
    assert (second.get_absolute_url(), second.rated) == (url, True)
    endings.resign(second.id, over.user_id(1), over.now)
    for seat in second.seat_list:
        wish_rematch(second.id, seat.user_id, True, over.now)
    third = reload(reload(second).rematch)
    series, seat = snapshot(third, None, over.now)["series"], third.seat_of(winner.pk).index
    assert (series[seat], series[1 - seat]) == (2, 0)


def test_an_offer_can_be_declined_withdrawn_or_left_behind(over):
    wish(over, 0)
    assert wish(over, 1, False) == {"want": [], "lapsed": [], "declined": 1, "url": None}
    assert wish(over, 1) == {"want": [1], "lapsed": [], "declined": None, "url": None}
    assert wish(over, 1, False) == {"want": [], "lapsed": [], "declined": None, "url": None}
    wish(over, 0)
    over.leave(0)
    assert wish(over, 1)["url"] is None


def test_a_private_rematch_keeps_its_table_as_it_was():
    scene = Scene("draw", kind=Kind.PRIVATE, length="standard", clocked=False).deal()
    scene.resign(0)
    wish(scene, 0)
    wish(scene, 1)
    again = scene.match.rematch
    assert (again.kind, again.length, again.clocked, again.rated) == (
        "private",
        "standard",
        False,
        False,
    )


def test_there_is_no_rematch_of_a_live_match(duel):
    with pytest.raises(RefusedError, match="no rematch"):
        wish(duel, 0)


def test_a_block_stops_a_rematch(over):
    wish(over, 0)
    Block.objects.create(blocker_id=over.user_id(0), blocked_id=over.user_id(1))
    with pytest.raises(RefusedError, match="not possible"):
        wish(over, 1)


@pytest.mark.django_db(transaction=True)
def test_nobody_is_pulled_out_of_another_match(over):
    wish(over, 0)
    new_match("duel", [user_at(over.match, 0), make_user()])
    with pytest.raises(RefusedError, match="another match"):
        wish(over, 1)
    assert over.match.rematch is None


def test_an_offer_lapses_after_a_minute_and_can_be_made_again(over):
    wish(over, 0)
    assert over.seen_by(0)["remaining_ms"] is None
    over.wait(59)
    assert over.seen_by(1)["rematch"]["want"] == [0]
    over.wait(1)
    assert over.seen_by(1)["rematch"] == {"want": [], "lapsed": [0], "declined": None, "url": None}
    assert over.match.due_at is None
    assert wish(over, 1) == {"want": [1], "lapsed": [], "declined": None, "url": None}
    assert wish(over, 0)["url"]
    assert over.match.due_at is None


def test_a_late_answer_is_a_new_offer_even_if_the_clock_has_not_run(over):
    wish(over, 0)
    over.now += seconds(180)
    assert wish(over, 1) == {"want": [1], "lapsed": [], "declined": None, "url": None}


@pytest.mark.parametrize("obstacle", ["block", "closure"])
def test_an_offer_that_could_never_be_taken_up_is_refused_and_never_arrives(over, obstacle):
    if obstacle == "block":
        Block.objects.create(blocker_id=over.user_id(1), blocked_id=over.user_id(0))
    else:
        User.objects.filter(pk=over.user_id(1)).update(is_active=False)
    with pytest.raises(RefusedError, match="not possible"):
        wish(over, 0)
    assert over.seen_by(1)["rematch"]["want"] == []
