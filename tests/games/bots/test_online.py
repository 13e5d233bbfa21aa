"""A bot's client, with no site. `tests/drills/test_bot.py` gives it one."""

import asyncio
import json
import os
from threading import Barrier
from unittest.mock import AsyncMock

from yarl import URL

from games.bot_limits import AT_ONCE
from games.bots import online
from games.engine import GAMES, positions
from games.frames.snapshots import staged_snapshot
from tests.support.playouts import random_record


def test_no_match_waits_for_another_to_choose_its_move(monkeypatch):
    on_turn = next(at for at in positions(random_record(GAMES["duel"], 0)) if at.turn is not None)
    state = json.loads(json.dumps(staged_snapshot(on_turn, on_turn.turn, "easy")))
    all_thinking, socket = Barrier(2 * AT_ONCE, timeout=30), AsyncMock()

    def choose(player, view, rng):
        all_thinking.wait()
        return view.legal[0]

    async def play():
        bot = online.Bot(URL("http://127.0.0.1"), "dom_any", "easy", 5, print)
        seats = [online._Seat(bot, "any") for _ in range(all_thinking.parties)]
        await asyncio.gather(*(seat.hear(socket, state) for seat in seats))

    monkeypatch.setattr(online, "built_in_move", choose)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    asyncio.run(play())
    assert socket.send.await_count == all_thinking.parties
