import random

import pytest
from django.utils import timezone

from games.engine import TIMEOUT, positions
from games.frames.snapshots import snapshot
from games.history.replays import Replay
from games.models import Kind
from games.queries import record_of
from games.services.endings import abort_by_moderator, resign
from tests.support.matches import (
    deal,
    make_user,
    new_match,
    play_randomly,
    play_record,
    reload,
    user_at,
)
from tests.support.playouts import random_record
from tests.support.replays import blundered, played_out

pytestmark = pytest.mark.django_db

#: What a replay doesn't keep: clocks, presence and offers.
PASSING = ("remaining_ms", "players", "rematch")


def test_each_position_is_what_the_socket_sent_at_the_time():
    match, sent = new_match("all-fives"), {}

    def note(match):
        sent[match.version] = snapshot(match, 1, timezone.now())

    match = play_randomly(match, random.Random(1), until=note)
    note(match)
    replay = Replay(match, 1)
    states = [state for n in range(len(replay.deals)) for state in replay.round(n + 1)]
    assert len(states) == match.version == replay.last
    for state in states:
        assert state | dict.fromkeys(PASSING) == sent[state["version"]] | dict.fromkeys(PASSING)
    changes = [state["players"][1]["rating"]["elo_change"] for state in states]
    assert set(changes[:-1]) == {None}
    assert abs(changes[-1]) == 16


def test_timeouts_are_counted_as_they_happen():
    record = random_record("duel", 3, timeout_rate=0.15)
    moves = record.rounds[0].moves
    states = Replay(play_record(new_match(), record), None).round(1)
    counts = [sum(player["timeouts"] for player in state["players"]) for state in states]
    assert counts == [moves[:made].count(TIMEOUT) for made in range(len(moves) + 1)]
    assert counts[-1]


def test_a_forfeit_is_a_position_of_its_own():
    match = blundered()
    *_, before, last = Replay(match, 0).round(1)
    assert last["version"] == len(list(positions(record_of(match)))) - 1
    assert (before["phase"], before["result"], before["turn"]) == ("playing", None, 0)
    assert (last["winners"], last["result"]) == ([1], {"reason": "resigned", "seat": 0})


@pytest.mark.parametrize(
    ("move", "shown"),
    [("3", 3), ("0", 1), ("-4", 1), ("9" * 30, 6), ("", 1), ("two", 1), ("2.5", 1), ("\0", 1)],
)
def test_a_link_opens_at_its_move_or_the_nearest(client, move, shown):
    page = client.get(f"/matches/{blundered().id}/replay/", {"move": move})
    assert page.context["state"]["version"] == shown


def test_someone_who_did_not_play_sees_it_as_a_spectator(client_of):
    match, _ = played_out("duel", kind=Kind.PRIVATE)
    page = client_of(make_user()).get(f"/matches/{match.id}/replay/")
    assert (page.context["state"]["seat"], page.context["state"]["hand"]) == (None, [])
    assert f"/matches/{match.id}/review/" not in page.text
    assert "no-store" in page["Cache-Control"]


def test_a_live_match_has_no_replay_even_of_its_finished_rounds(client_of):
    # Unlike a game that is played to a score, it can't end in its first round.
    match = new_match("mexican-train", [make_user() for _ in range(4)])
    match = play_randomly(match, random.Random(1), until=lambda match: match.state.round == 2)
    assert match.is_live
    for client in (client_of(user_at(match, 0)), client_of(None)):
        assert client.get(f"/matches/{match.id}/replay/").url == f"/matches/{match.id}/"
        assert client.get(f"/matches/{match.id}/replay/1/").status_code == 404


def test_an_aborted_match_has_a_replay_only_if_it_was_dealt(client):
    undealt, dealt = new_match(), deal(new_match())
    for match in (undealt, dealt):
        abort_by_moderator(match.id, timezone.now())
    assert client.get(f"/matches/{undealt.id}/replay/").url == f"/matches/{undealt.id}/"
    (state,) = client.get(f"/matches/{dealt.id}/replay/1/").json()["states"]
    assert (state["phase"], state["turn"]) == ("aborted", None)


def test_a_player_who_left_a_train_holds_their_seat_until_the_end():
    match = deal(new_match("mexican-train", kind=Kind.PRIVATE))
    match = play_randomly(match, random.Random(1), until=lambda m: m.version == 4)
    leaver, other = match.people
    for seat in (leaver, other):
        resign(match.id, seat.user_id, timezone.now())
    *earlier, last = Replay(reload(match), leaver.index).round(1)
    assert [state["players"][leaver.index]["computer"] for state in earlier] == [None] * 3
    assert last["players"][leaver.index]["stand_in"]


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_round_that_was_not_played_is_not_found(client, number):
    answer = client.get(f"/matches/{blundered().id}/replay/{number}/")
    assert answer.status_code == 404
    assert answer.json()["error"]
