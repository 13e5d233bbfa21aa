"""The short cuts of `games.engine.past`, against replaying the whole match."""

from itertools import groupby
from operator import attrgetter

import pytest

from games.engine import GAMES, positions, view_for
from games.engine.past import PastRound, as_seen, to_study
from games.engine.wire import view_to_json
from tests.support.playouts import random_record, random_rules


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(12))
def test_each_round_is_what_a_replay_shows_that_seat(game, seed):
    rules = random_rules(game, seed)
    record = random_record(rules, seed, timeout_rate=0.03 * (seed % 2))
    _start, *rounds = (
        list(states) for _, states in groupby(positions(record), attrgetter("round"))
    )
    final = rounds[-1][-1]
    for number, (played, states) in enumerate(zip(record.rounds, rounds, strict=True), 1):
        dealt = " ".join(
            str(tile) for part in (*played.deal.hands, played.deal.pile) for tile in part
        )
        seats, moves = [state.turn for state in states[:-1]], list(map(str, played.moves))
        for viewpoint in (None, seed % rules.seats):
            past = PastRound(number, viewpoint, dealt, seats, moves, [False] * len(moves))
            first, last = (view_to_json(view_for(states[i], viewpoint)) for i in (0, -1))
            ending = {key: last[key] for key in ("events", "shown_hands", "scores")}
            assert as_seen(final, past) == {"hand": first["hand"], **ending}

            studied = to_study(final, past)
            assert studied["result"] == last["rounds"][-1]
            assert [event.get("legal", []) for event in studied["events"]] == [
                list(map(str, view_for(state, viewpoint).legal)) for state in states[:-1]
            ]
