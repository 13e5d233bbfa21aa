"""Real threads on a real database. Each race is run often, since either side may win."""

from functools import partial

import pytest

from accounts.models import User
from games.engine import replay
from games.models import Match
from games.queries import record_of
from games.refusals import RefusedError
from games.services import clock
from games.services.rematches import wish_rematch
from ratings.models import RatingChange
from tests.support.matches import keep_site_up, seconds
from tests.support.races import race
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db(transaction=True)

TIMES = 10
MUST_DRAW = "duel: a drawn tile that fits must be played"


def refusals(results):
    return [result.reason for result in results if isinstance(result, RefusedError)]


def test_of_two_moves_at_one_version_one_is_played():
    for _ in range(TIMES):
        scene = Scene().deal()
        match = scene.match
        moves = match.rules.legal_moves(match.state)[:3]
        sends = [partial(scene.move, match.state.turn, str(m), match.version) for m in moves]
        results = race(*sends, expected=RefusedError)
        assert refusals(results) == ["stale", "stale"]
        assert scene.moves == [str(moves[results.index(None)])]
        assert replay(record_of(scene.match)) == scene.match.state


def test_a_move_or_the_clock_wins_but_never_both():
    for _ in range(TIMES):
        scene = Scene.from_case(MUST_DRAW, stop_before=1)
        match, deadline = scene.match, scene.now + seconds(15)
        keep_site_up(deadline)
        scene.now += seconds(14.999)
        results = race(
            partial(scene.move, 0, "draw", match.version),
            partial(clock.advance, match.id, deadline),
            partial(clock.advance, match.id, deadline),
            expected=RefusedError,
        )
        assert (scene.moves[1:], refusals(results)) in [(["draw"], []), (["timeout"], ["late"])]


def test_a_move_survives_a_race_with_presence():
    for _ in range(TIMES):
        scene = Scene.from_case(MUST_DRAW, stop_before=1)
        race(partial(scene.move, 0, "draw"), partial(scene.leave, 1))
        assert scene.moves == ["6-0", "draw"]
        assert scene.seen_by(0)["players"][1]["grace_ms"] == 30_000


def test_a_resignation_against_the_last_tile_settles_once():
    for _ in range(TIMES):
        scene = Scene.from_case("duel: going out", stop_before=1)
        results = race(
            partial(scene.move, 0, "5-0@right", scene.match.version),
            partial(scene.resign, 0),
            expected=RefusedError,
        )
        match = scene.match
        assert len(refusals(results)) == 1
        assert (match.end_reason, match.state.winners) in [("went-out", (0,)), ("resigned", (1,))]
        assert replay(record_of(match)) == match.state
        assert RatingChange.objects.filter(match_id=match.id).count() == 2
        counters = User.objects.filter(seats__match=match).values_list("wins", "losses")
        assert sorted(counters) == [(0, 1), (1, 0)]


def test_two_readies_at_once_deal_once():
    for _ in range(TIMES):
        scene = Scene()
        race(partial(scene.ready, 0), partial(scene.ready, 1), partial(scene.ready, 1))
        assert (scene.match.phase, scene.match.version) == ("playing", 1)


def test_both_pressing_rematch_makes_one_match():
    for _ in range(TIMES):
        scene = Scene().deal()
        scene.resign(0)
        match = scene.match
        race(*(partial(wish_rematch, match.id, s.user_id, True, scene.now) for s in match.people))
        live = Match.objects.filter(seats__user=scene.user_id(0), ended_at=None)
        assert list(live) == [scene.match.rematch]
