import json
import random
import re
import zlib
from datetime import UTC, datetime

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone
from jsonschema import Draft4Validator

from dominoes_site.account_data import export
from dominoes_site.api import own_matches as api
from games.engine import GAMES, positions
from games.history import own_matches
from games.models import Kind, Match, Phase
from games.queries import record_of
from games.services.endings import abort_by_moderator
from tests.games.test_seat_links import finish_round, private, take
from tests.support.accounts import sign_in
from tests.support.archives import copy_match
from tests.support.bots import program, token_for
from tests.support.matches import deal, make_user, new_match, play_randomly, user_at
from tests.support.moderation import client_of, resigned_match
from tests.support.playouts import hidden_tiles

# The stream is read on the sockets' threads.
pytestmark = pytest.mark.django_db(transaction=True)

URL = "/api/v1/me/matches/"


def pieces_of(response):
    async def read():
        return [piece async for piece in response]

    assert response.status_code == 200
    return async_to_sync(read)()


def lines_of(player, query=""):
    text = b"".join(pieces_of(client_of(player).get(URL + query)))
    return [json.loads(line) for line in text.splitlines()]


def tiles_in(part):
    return set(re.findall(r'"(\d+-\d+)[@"]', json.dumps(part)))


def played(game="duel", people=None, now=None, **options):
    return play_randomly(new_match(game, people, now=now, **options), random.Random(1), now)


def test_a_token_reads_a_line_for_each_finished_match_of_its_own():
    ann, bob = make_user("ann"), make_user("bob")
    won = resigned_match(ann, bob)
    abort_by_moderator(deal(new_match(people=[ann, bob])).id, timezone.now())
    played(people=[bob, make_user()])
    deal(new_match(people=[ann, bob]))

    response = program(token_for(ann)).get(URL)

    assert response["Content-Type"] == "application/x-ndjson"
    assert "no-store" in response["Cache-Control"]
    text = b"".join(pieces_of(response))
    assert text.count(b"\n") == 1
    line, seat = json.loads(text), won.seat_of(ann.pk).index
    assert (line["id"], line["seat"], line["winners"]) == (won.id, seat, [seat])
    assert (line["outcome"], line["end_reason"], line["elo_change"]) == ("win", "resigned", 16)
    assert line["players"][seat] == {"name": "ann", "computer": None, "bot": False, "elo": 1200}
    assert datetime.fromisoformat(line["ended_at"]) == won.ended_at
    (only,) = line["rounds"]
    assert (only["hand"], only["result"]) == (list(map(str, won.state.hands[seat])), None)


@pytest.mark.parametrize("game", GAMES)
def test_it_holds_every_tile_that_the_seat_saw_and_no_other_as_the_schema_says(client, game):
    match = played(game, kind=Kind.PRACTICE)
    seat = match.people[0].index
    (line,) = lines_of(user_at(match, seat))

    schema = json.loads(client.get("/api/v1/schema/").text)
    described = schema["paths"][URL]["get"]["responses"]["200"]["content"][api.JSON_LINES]
    Draft4Validator(described["schema"] | {"components": strictly(schema["components"])}).validate(
        line
    )

    endings = {state.round: state for state in positions(record_of(match)) if state.round}
    rounds = line.pop("rounds")
    for seen, state in zip(rounds, endings.values(), strict=True):
        hidden = hidden_tiles(state, seat)
        assert tiles_in(seen) == set(map(str, set(match.rules.tiles(state.round)) - hidden))
        for event in seen["events"]:
            is_own = event["seat"] == seat
            assert ("legal" in event) == is_own
            assert event["move"] in event["legal"] if is_own else "tile" not in event
    assert {e["seat"] for r in rounds for e in r["events"] if not e.get("by_computer")} == {seat}
    assert not tiles_in(line)


def strictly(part):
    """As JSON Schema, and with no room for a key that is not described."""
    if not isinstance(part, dict):
        return part
    part = {key: strictly(value) for key, value in part.items()}
    if "properties" in part:
        part["additionalProperties"] = False
    return {"anyOf": [{"type": "null"}, part]} if part.pop("nullable", False) else part


def test_a_seat_that_was_taken_by_a_link_shows_no_hand_from_before_it():
    scene, account = private(), make_user()
    sign_in(take(scene), account.username)
    finish_round(scene)
    match = play_randomly(scene.match, random.Random(1), scene.now)
    assert match.phase == Phase.FINISHED

    (line,) = lines_of(account)

    before, after, *_ = line["rounds"]
    assert (before["hand"], len(after["hand"])) == ([], 7)
    assert not any({"tile", "legal"} & event.keys() for event in before["events"])
    assert any("legal" in event for event in after["events"])


def test_since_and_game_choose_among_them():
    people = ann, _ = make_user(), make_user()
    late, early, draw = (
        played(game, people, datetime(2025, 3, day, 12, tzinfo=UTC)).id
        for game, day in (("duel", 3), ("duel", 1), ("draw", 2))
    )
    for query, wanted in {
        "": [early, draw, late],
        "?since=&game=": [early, draw, late],
        "?game=Duel%20": [early, late],
        "?game=block": [],
        "?since=2025-03-02": [draw, late],
        "?since=2025-03-02T12:00:00Z": [draw, late],
        "?since=2025-03-02t12:00:00.000001z": [late],
        "?since=2025-03-02%2012:01": [late],
        "?since=2025-03-02T14:00:00+02:00": [draw, late],
        "?since=2025-03-02T07:01-05:00": [late],
        "?since=2025-03-02&game=duel": [late],
    }.items():
        assert [line["id"] for line in lines_of(ann, query)] == wanted, query


@pytest.mark.parametrize(
    "query", ["since=soon", "since=2025-13-01", "since=0001-01-01T00:00+23:00", "game=chess"]
)
def test_a_bad_filter_is_named(query):
    response = client_of(make_user()).get(f"{URL}?{query}")
    assert response.status_code == 400
    assert list(response.json()["error"]["fields"]) == [query.split("=")[0]]


def test_it_needs_an_account_and_is_limited(client, settings):
    assert client.get(URL).status_code == 401
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"own_matches": (1, 60)}
    reader = client_of(make_user())
    assert reader.head(URL).status_code == 200
    assert pieces_of(reader.get(URL)) == []
    assert reader.get(URL).json()["error"]["code"] == "throttled"


@pytest.mark.parametrize("limit", ["IDS_AT_A_TIME", "MOVES_AT_A_TIME"])
def test_batches_lose_and_repeat_nothing_that_ended_at_one_moment(monkeypatch, limit):
    monkeypatch.setattr(own_matches, limit, 2)
    copy_match(match := played(), 4)
    Match.objects.update(ended_at=match.ended_at)
    ids = [line["id"] for line in lines_of(user_at(match, 0))]
    assert sorted(ids) == sorted(Match.objects.values_list("pk", flat=True))


def test_it_is_one_gzip_file_whose_pieces_can_each_be_read_on_arrival(monkeypatch):
    monkeypatch.setattr(api, "PIECE_BYTES", 1)
    copy_match(match := played(), 2)
    response = client_of(user_at(match, 0)).get(URL, headers={"Accept-Encoding": "gzip"})
    assert response["Content-Encoding"] == "gzip"
    unpacker = zlib.decompressobj(16 + zlib.MAX_WBITS)
    assert [unpacker.decompress(piece).count(b"\n") for piece in pieces_of(response)] == [
        1,
        1,
        1,
        0,
    ]
    assert (unpacker.eof, unpacker.unused_data) == (True, b"")


def test_a_batch_takes_the_same_few_queries_however_many_matches_it_holds(
    django_assert_max_num_queries,
):
    copy_match(match := played(), 20)
    player = user_at(match, 0)
    with django_assert_max_num_queries(7):
        assert len(list(export._matches(player))) == 21
    batch = own_matches.read_batch(player, [match.id])
    with django_assert_max_num_queries(0):
        api._facts(*batch)
