import random

import pytest
from django.db import IntegrityError, connection

from games import store
from games.engine import GAMES, Move, replay
from games.queries import record_of
from games.refusals import RefusedError
from games.services import moves, turns
from ratings.models import Rating
from tests.support.matches import make_user, new_match, play_randomly
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def test_a_move_is_stored_under_the_next_version(duel):
    before = duel.match.version
    duel.move(0, "draw")
    stored = duel.match.moves.latest("version")
    assert (stored.version, stored.seat, stored.text) == (before + 1, 0, "draw")
    assert duel.seen_by(0)["legal"] == ["6-2@left"]


@pytest.mark.parametrize(
    ("seat", "move", "lag", "reason"),
    [
        (0, "draw", 1, "stale"),
        (0, "draw", -1, "stale"),
        (1, "6-5@left", 0, "not-your-turn"),
        (0, "pass", 0, "illegal"),
        (0, "2-1@left", 0, "illegal"),
        (0, "6-5@left", 0, "illegal"),
        (0, "timeout", 0, "malformed"),
    ],
)
def test_a_refused_move_changes_nothing(duel, seat, move, lag, reason):
    before = duel.match
    with pytest.raises(RefusedError) as refusal:
        duel.move(seat, move, before.version - lag)
    assert refusal.value.reason == reason
    assert (duel.match.revision, duel.moves) == (before.revision, ["6-0"])


def test_a_refusal_does_not_tell_the_other_hand_from_the_pile(duel):
    messages = set()
    for move in ("6-5@left", "6-2@left"):
        with pytest.raises(RefusedError) as refusal:
            duel.move(0, move)
        messages.add(refusal.value.message)
    assert len(messages) == 1


@pytest.mark.parametrize("signed_in", [True, False])
def test_someone_without_the_seat_cannot_move(duel, signed_in):
    user_id = make_user().pk if signed_in else None
    with pytest.raises(RefusedError, match="not playing"):
        moves.submit_move(duel.match.id, user_id, duel.match.version, Move.parse("draw"), duel.now)


def test_a_write_from_an_old_reading_is_rejected_whole(duel):
    old = duel.match
    duel.leave(1)
    turns.play(old, old.seat_list[0], old.version, Move.parse("draw"), duel.now)
    with pytest.raises(store.ConflictError):
        store.save(old)
    assert duel.moves == ["6-0"]


def test_presence_and_readiness_never_make_a_move_stale(duel):
    version = duel.match.version
    duel.leave(1)
    duel.arrive(1)
    duel.ready(1)
    duel.move(0, "draw", version)
    assert duel.moves == ["6-0", "draw"]


def test_a_move_costs_one_read_and_one_write(duel, django_assert_max_num_queries):
    match, user_id = duel.match, duel.user_id(0)
    # SQLite needs two statements, inside a savepoint.
    with django_assert_max_num_queries(2 if connection.vendor == "postgresql" else 5):
        moves.submit_move(match.id, user_id, match.version, Move.parse("draw"), duel.now)


@pytest.mark.django_db(transaction=True)
def test_the_next_move_needs_no_read(duel, django_assert_max_num_queries):
    duel.move(0, "draw")
    match, user_id = duel.match, duel.user_id(0)
    with django_assert_max_num_queries(1 if connection.vendor == "postgresql" else 4):
        moves.submit_move(match.id, user_id, match.version, Move.parse("6-2@left"), duel.now)


def test_what_changed_since_the_last_move_is_never_overwritten(duel):
    duel.move(0, "draw")
    duel.leave(1)
    duel.move(0, "6-2@left")
    assert duel.seen_by(0)["players"][1]["grace_ms"] == 30_000
    version = duel.match.version
    duel.resign(0)
    with pytest.raises(RefusedError, match="already changed"):
        duel.move(1, "2-0@left", version)
    assert duel.ending == ("finished", "resigned", 0)


def test_going_out_settles_the_match_and_frees_both_players(last_tile):
    last_tile.move(0, "5-0@right")
    state = last_tile.seen_by(1)
    assert (state["phase"], state["winners"]) == ("finished", [0])
    assert state["result"] == {"reason": "went-out", "seat": None}
    changes = [
        (p["rating"]["elo_change"], p["rating"]["trophies_change"]) for p in state["players"]
    ]
    assert changes == [(16, 30), (-16, 0)]
    assert (state["shown_hands"], state["rounds"][0]["pips"]) == (None, None)
    assert not last_tile.match.seats.filter(engaged=True).exists()
    assert last_tile.match.due_at is None


def test_a_failed_settlement_takes_the_last_move_with_it(last_tile):
    Rating.objects.create(user_id=last_tile.user_id(0), game="duel").changes.create(
        match_id=last_tile.match.id,
        elo_change=0,
        trophies_change=0,
        elo_after=1200,
        trophies_after=0,
        created_at=last_tile.now,
    )
    with pytest.raises(IntegrityError):
        last_tile.move(0, "5-0@right")
    assert last_tile.match.phase == "playing"
    assert "5-0@right" not in last_tile.moves


def test_a_tied_block_is_a_draw_that_shows_both_totals():
    scene = Scene.from_case("duel: blocked on equal pips is a draw")
    state = scene.seen_by(0)
    assert (state["winners"], state["result"]["reason"]) == ([], "blocked")
    first, second = state["rounds"][0]["pips"]
    assert first == second > 0
    assert [rating.draws for rating in Rating.objects.all()] == [1, 1]


@pytest.mark.parametrize("game", GAMES)
def test_a_stored_match_replays_to_its_position_at_any_point(game):
    rng = random.Random(game)
    match = new_match(game)
    assert replay(record_of(match)) == match.state
    match = play_randomly(match, rng, until=lambda match: match.version == 6)
    assert replay(record_of(match)) == match.state
    match = play_randomly(match, rng)
    assert (match.phase, replay(record_of(match))) == ("finished", match.state)


def test_a_resigned_match_replays_to_its_result(duel):
    duel.resign(1)
    assert record_of(duel.match).forfeit == 1
    assert replay(record_of(duel.match)) == duel.match.state
