"""A bot's client, with no site. `tests/drills/test_bot.py` gives it one."""

import asyncio
import json
import os
from threading import Barrier
from unittest.mock import AsyncMock

import pytest
from yarl import URL

from games.bot_limits import AT_ONCE
from games.bots import online
from games.engine import GAMES, positions
from games.frames.snapshots import staged_snapshot
from tests.support.playouts import random_record


@pytest.fixture
def state():
    on_turn = next(at for at in positions(random_record(GAMES["duel"], 0)) if at.turn is not None)
    return json.loads(json.dumps(staged_snapshot(on_turn, on_turn.turn, "easy")))


def new_seat():
    return online._Seat(online.Bot(URL("http://127.0.0.1"), "dom_any", "easy", 5, print), "any")


@pytest.mark.parametrize(("reason", "versions"), [("stale", [1, 3]), ("unavailable", [1, 3, 3])])
def test_a_move_that_came_too_late_does_not_make_it_answer_the_next_state_twice(
    monkeypatch, state, reason, versions
):
    first, later, socket = state | {"version": 1}, state | {"version": 3}, AsyncMock()

    async def play():
        seat = new_seat()
        for message in (first, later, {"type": "refused", "reason": reason}, later):
            assert await seat.hear(socket, message)

    monkeypatch.setattr(online, "RETRY_SECONDS", 0)
    asyncio.run(play())
    assert [json.loads(call.args[0])["version"] for call in socket.send.await_args_list] == versions


def test_no_match_waits_for_another_to_choose_its_move(monkeypatch, state):
    all_thinking, socket = Barrier(2 * AT_ONCE, timeout=30), AsyncMock()

    def choose(player, view, rng):
        all_thinking.wait()
        return view.legal[0]

    async def play():
        seats = [new_seat() for _ in range(all_thinking.parties)]
        await asyncio.gather(*(seat.hear(socket, state) for seat in seats))

    monkeypatch.setattr(online, "built_in_move", choose)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    asyncio.run(play())
    assert socket.send.await_count == all_thinking.parties
