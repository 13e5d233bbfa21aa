import json
import re

import pytest

from games.engine import GAMES, Tile, positions
from games.tasks import review_seat
from tests.support.matches import make_user, new_match, play_record, user_at
from tests.support.playouts import hidden_tiles, random_record
from tests.support.replays import played_out


def tiles_in(sent):
    """Every tile named in a page or in JSON, either way round. An icon's outline is not one."""
    text = re.sub(r' d="[^"]*"', "", sent) if isinstance(sent, str) else json.dumps(sent)
    named = re.findall(r"\b(?:1[0-2]|\d)-(?:1[0-2]|\d)\b", text)
    return {Tile.parse(tile) for tile in named}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_no_page_and_no_round_holds_a_hidden_tile(game, client_of):
    match, record = played_out(game)
    truth = list(positions(record))
    address = f"/matches/{match.id}/replay/"
    for seat in (*range(GAMES[game].seats), None):
        client = client_of(None if seat is None else user_at(match, seat))
        rounds = [client.get(f"{address}{n + 1}/").json() for n in range(len(record.rounds))]
        assert all(list(answer) == ["states"] for answer in rounds)
        states = [state for answer in rounds for state in answer["states"]]
        assert [state["version"] for state in states] == list(range(1, len(truth)))
        pages = {
            index: client.get(address, {"move": index}).text
            for index in (1, len(truth) // 2, len(truth) - 1)
        }
        for index, sent in [*enumerate(states, 1), *pages.items()]:
            own = () if seat is None else truth[index].hands[seat]
            seen = tiles_in(sent)
            assert seen >= {*own, *(laid.tile for laid in truth[index].board.laid)}
            assert not seen & hidden_tiles(truth[index], seat), (seat, index)


@pytest.mark.parametrize("game", GAMES)
def test_a_review_names_only_tiles_that_its_seat_held(game, client_of, jobs):
    match, record = played_out(game)
    truth = list(positions(record))
    for seat in range(GAMES[game].seats):
        client = client_of(user_at(match, seat))
        assert not tiles_in(client.post(f"/matches/{match.id}/review/").json())
        review_seat(jobs.pop())
        answer = client.get(f"/matches/{match.id}/review/").json()
        judgements = answer["review"].pop("judgements")
        prospects = answer["review"].pop("prospects")
        assert judgements
        assert not tiles_in(answer)
        for position, moves in prospects.items():
            assert tiles_in(moves) <= set(truth[int(position)].hands[seat])
        for judgement in judgements:
            assert tiles_in(judgement) <= set(truth[judgement["position"]].hands[seat])


@pytest.mark.parametrize("game", [key for key, rules in GAMES.items() if rules.goals])
def test_a_live_match_gives_its_finished_rounds_and_no_hidden_tile(game, client_of):
    record = random_record(game, 1)
    people = [make_user() for _ in range(GAMES[game].seats)]
    match = play_record(new_match(game, people), record, stop_before=1)
    endings = [state for state in positions(record) if state.round and state.turn is None][:-1]
    assert endings
    for seat in (0, None):
        client = client_of(None if seat is None else user_at(match, seat))
        for ending in endings:
            sent = client.get(f"/matches/{match.id}/rounds/{ending.round}/").json()
            assert tiles_in(sent["shown_hands"]) == {tile for hand in ending.hands for tile in hand}
            assert not tiles_in(sent) & hidden_tiles(ending, seat)
        for number in (0, len(endings) + 1):
            assert client.get(f"/matches/{match.id}/rounds/{number}/").status_code == 404
        own = client.get(f"/matches/{match.id}/state/")
        if seat is None:
            assert own.status_code == 404
        else:
            assert own.json()["hand"] == list(map(str, match.state.hands[seat]))
