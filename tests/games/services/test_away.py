"""A match with no clock goes on without whoever is away, as far as that gives nothing away."""

import random

import pytest

from games.engine import GAMES, fair_deal, positions
from games.frames import pushes
from games.history.proofs import deal_proof
from games.history.replays import missed_by
from games.models import Kind, Phase
from games.queries import record_of
from games.refusals import RefusedError
from games.services import away, dealing, notices, phrases, presence, stand_ins
from tests.games.bots.positions import line_record
from tests.support.matches import (
    connect,
    make_user,
    new_match,
    play_randomly,
    play_record,
    reload,
    seconds,
)
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db

A_DAY = 24 * 3600
SEED = "ab" * 16


@pytest.fixture
def told(monkeypatch):
    """The user, kind and title of each notification."""
    found = []

    def push(user, kind, *, words, **how):
        found.append((user.pk, kind.value, words()[0]))

    monkeypatch.setattr(notices, "push", push)
    return found


def table(game="draw", **options):
    rules = GAMES[game].with_options(options)
    people = [make_user() for _ in range(rules.seats)]
    return Scene(rules, people, kind=Kind.PRIVATE, clocked=False, keep_order=True)


def staged(theirs, moves="6-6"):
    """Seat 0 has opened, and left seat 1 on turn with this hand."""
    scene = table()
    record = line_record("draw", "6-6 6-5 5-5 5-4 4-4 5-3 4-3", theirs, moves)
    play_record(scene.match, record, scene.now)
    return scene


def is_between(match):
    return match.phase == Phase.WAITING


def at_a_rounds_end():
    scene = table(target=1000).deal()
    play_randomly(scene.match, random.Random(0), scene.now, is_between)
    return scene


def test_a_round_is_dealt_once_one_is_ready_and_the_other_has_been_gone_for_30_seconds():
    scene = table()
    scene.ready(0)
    scene.wait(A_DAY, step=A_DAY)
    scene.leave(1)
    scene.wait(29, step=29)
    assert not scene.match.is_dealt
    scene.wait(1)
    assert scene.match.is_dealt


def test_nothing_is_dealt_while_nobody_is_ready_and_then_at_once():
    scene = at_a_rounds_end()
    for seat in (0, 1):
        scene.leave(seat)
    scene.wait(2 * A_DAY, step=A_DAY)
    assert (scene.match.state.round, scene.match.due_at) == (1, None)
    scene.arrive(1)
    scene.ready(1)
    assert scene.match.state.round == 2


def test_a_page_that_was_hidden_for_30_seconds_is_away_when_it_closes():
    scene = table()
    scene.ready(0)
    scene.connections[1].was_hidden = True
    presence.depart(scene.connections[1], scene.now)
    scene.wait(1)
    assert scene.match.is_dealt


def test_the_server_draws_for_someone_away_and_never_for_someone_there():
    scene = staged("0-0 1-0 1-1 2-0 2-1 2-2 3-0")
    scene.wait(60, step=30)
    assert scene.moves == ["6-6"]
    scene.leave(1)
    scene.wait(29, step=29)
    assert scene.moves == ["6-6"]
    scene.wait(10)
    state = scene.match.state
    assert set(scene.moves[1:]) == {"draw"}
    # The tile that they drew fits both ends, and the choice of end is theirs.
    assert (state.turn, len(scene.match.rules.legal_moves(state))) == (1, 2)
    assert (scene.match.due_at, scene.seen_by(0)["players"][1]["timeouts"]) == (None, 0)


def test_another_only_move_is_made_only_for_a_player_who_asked():
    scene = staged("6-1 2-1 3-3 2-0 3-2 2-2 0-0", "6-6 6-1@left 6-5@right")
    scene.leave(1)
    scene.wait(60, step=30)
    assert (len(scene.moves), scene.match.due_at) == (3, None)
    away.set_only_moves(scene.match.id, scene.user_id(1), True, scene.now)
    assert [seat for seat in (0, 1, None) if scene.seen_by(seat)["plays_only_moves"]] == [1]
    scene.wait(1)
    assert scene.moves[3:] == ["2-1@left"]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("draw", {"target": 60}),
        ("block", {"seats": 3, "target": 40}),
        ("fives-and-threes", {"seats": 4, "pairs": True, "target": 15}),
        ("mexican-train", {"seats": 2, "rounds": 1, "set": "double-nine"}),
    ],
)
def test_people_who_never_meet_are_asked_only_for_choices_and_told_once_of_each(
    game, options, told
):
    scene, rng = table(game, **options), random.Random(1)
    rules = scene.match.rules
    for seat in range(rules.seats):
        scene.leave(seat)
    while True:
        while (due := scene.match.due_at) is not None:
            scene.wait(max((due - scene.now).total_seconds(), 0.1), step=60)
        match = scene.match
        if not match.is_live:
            break
        seat = next(seat.index for seat in match.people if seat.is_awaited)
        if match.phase == Phase.PLAYING:
            legal, hand = rules.legal_moves(match.state), match.state.hands[seat]
            assert legal[0].tile
            assert len(legal) > 1 or (len(hand) > 1 and not match.state.has_drawn)
            if match.state.events and match.state.events[-1].seat != seat:
                assert told.count((scene.user_id(seat), "turn", "It’s your turn")) == 1
        told.clear()
        scene.wait(3600, step=3600)
        assert not told
        scene.arrive(seat)
        if match.phase == Phase.WAITING:
            scene.ready(seat)
        else:
            scene.move(seat, str(rng.choice(legal)))
        scene.leave(seat)
    assert "timeout" not in scene.moves
    assert {pk for pk, kind, _ in told if kind == "result"} == {s.user_id for s in match.people}
    assert list(positions(record_of(match)))[-1] == match.state


@pytest.mark.parametrize("clocked", [False, True])
def test_someone_who_never_came_is_told_once_that_the_table_has_started(clocked, told):
    scene, host, friend = table(), make_user(), make_user()
    terms = {"kind": Kind.PRIVATE, "clocked": clocked, "keep_order": True, "now": scene.now}
    match = new_match("draw", [host, friend], **terms)
    connect(match, 0, scene.now)
    dealing.mark_ready(match.id, host.pk, scene.now, None, "")
    scene.wait(120, step=30)
    assert told == [(friend.pk, "table", "Your table has started")]
    assert reload(match).is_dealt is not clocked


def test_nobody_is_told_of_a_turn_that_they_saw(told):
    scene = staged("6-1 6-2 3-3 2-0 3-2 2-2 0-0")
    scene.wait(1)
    away.note_seen(scene.match.id, scene.user_id(1), scene.match.version, scene.now)
    scene.leave(1)
    scene.wait(60, step=30)
    assert (told, scene.match.due_at) == ([], None)


def test_a_seed_given_a_round_ahead_shuffles_a_round_dealt_while_its_player_is_away():
    scene = table(target=1000).deal()
    match = scene.match
    assert '"next-deal","round":2' in pushes.state_push(match, scene.now)["deal"]
    promised = match.next_round.commitments
    for number in (2, 3):
        dealing.give_seed(match.id, scene.user_id(1), scene.now, number, SEED[:-1] + str(number))
    scene.leave(1)
    play_randomly(match, random.Random(0), scene.now, is_between)
    scene.ready(0)
    scene.wait(30, step=30)
    dealt = scene.match.state
    assert deal_proof(scene.match, 3, 1) is None
    proof = deal_proof(play_randomly(match, random.Random(0), scene.now, is_between), 2, 1)
    assert (proof["commitments"], proof["seeds"]) == (promised, ["", SEED[:-1] + "2"])
    tiles = {opening["slot"]: opening["tile"] for opening in proof["openings"]}
    order = fair_deal.dealing_order(promised, proof["seeds"])
    assert [tiles[slot] for slot in order[7:14]] == list(map(str, dealt.hands[1]))


def test_someone_who_returns_gets_the_summary_and_phrases_that_they_missed_once():
    scene = table(target=1000).deal()
    away.note_seen(scene.match.id, scene.user_id(1), 1, scene.now)
    scene.leave(1)
    phrases.say(scene.match.id, scene.user_id(0), "hello", scene.now)
    match = play_randomly(
        scene.match,
        random.Random(0),
        scene.now,
        until=lambda match: (match.state.round, len(match.state.events)) == (2, 2),
    )

    missed = missed_by(match.seat_list[1])
    shown = [(state["table"]["round"], state["phase"]) for state in missed["states"]]
    assert shown == [*[(1, "playing")] * 12, (1, "waiting"), (2, "playing"), (2, "playing")]
    truth = list(positions(record_of(match)))
    for state in missed["states"]:
        assert state["hand"] == list(map(str, truth[state["version"]].hands[1]))
    assert [(said["seat"], said["message"]) for said in missed["phrases"]] == [(0, "Hello!")]
    assert missed_by(match.seat_list[0])["phrases"] == []

    away.note_seen(match.id, scene.user_id(1), 10**9, scene.now)
    assert missed_by(scene.match.seat_list[1]) == {"states": [], "phrases": []}
    assert scene.match.seat_list[1].seen_version == match.version


def test_a_summary_is_shown_again_only_if_it_was_not_closed():
    scene = at_a_rounds_end()
    ended = scene.match.version
    away.note_seen(scene.match.id, scene.user_id(1), ended - 1, scene.now)
    scene.ready(0)
    for seat in (0, 1):
        scene.leave(seat)
    scene.wait(30, step=30)
    closed, left_open = (missed_by(seat)["states"] for seat in scene.match.seat_list)
    assert (closed, [state["version"] for state in left_open]) == ([], [ended - 1, ended])


def test_a_match_with_a_clock_keeps_no_notes():
    scene = Scene(kind=Kind.PRIVATE).deal()
    with pytest.raises(RefusedError, match="no clock"):
        away.note_seen(scene.match.id, scene.user_id(0), 1, scene.now)
    assert pushes.state_push(scene.match, scene.now)["deal"] is None


def test_of_a_long_absence_only_the_last_two_rounds_are_played_out():
    scene = table(target=1000).deal()
    match = play_randomly(
        scene.match,
        random.Random(0),
        scene.now,
        until=lambda match: (match.state.round, len(match.state.events)) == (5, 2),
    )
    states = missed_by(match.seat_list[1])["states"]
    rounds = {
        phase: [state["table"]["round"] for state in states if state["phase"] == phase]
        for phase in ("waiting", "playing")
    }
    assert rounds == {"waiting": [1, 2, 3, 4], "playing": [*[4] * 12, 5, 5]}


def test_a_seat_that_is_lent_keeps_the_seed_that_its_owner_gave():
    scene = table(seats=3, target=1000).deal()
    dealing.give_seed(scene.match.id, scene.user_id(1), scene.now, 2, SEED)
    scene.leave(1)
    scene.wait(30, step=30)
    stand_ins.lend_seat(scene.match.id, scene.user_id(0), 1, scene.now)
    play_randomly(scene.match, random.Random(0), scene.now, is_between)
    assert scene.deal().match.rounds.get(number=2).seeds == ["", SEED, ""]


def test_a_restart_does_not_change_since_when_a_turn_has_waited():
    scene = table().deal()
    began = scene.match.wait_began_at
    scene.wait(A_DAY, step=A_DAY)
    scene.outage(20)
    scene.now += seconds(1)
    scene.drop(0)
    assert scene.match.wait_began_at == began
