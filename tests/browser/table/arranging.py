"""Matches stopped at a chosen position, and a tap on the page's socket."""

import itertools
import json
from dataclasses import replace
from functools import cache

from playwright.sync_api import expect

from games.engine import positions, rules_of
from games.models import Kind
from tests.browser.table_page import open_table, part, set_options, wait_until_touchable
from tests.support.matches import make_guest, make_user, new_match, play_record, user_at
from tests.support.playouts import random_record


def plays(state):
    return [move for move in rules_of(state).legal_moves(state) if move.tile]


def two_way_tile(state):
    """A tile that the seat on turn may play on ends of different values."""
    ends = state.board.ends
    for one, other in itertools.combinations(plays(state), 2):
        if one.tile == other.tile and ends[one.place] != ends[other.place]:
            return str(one.tile)
    return None


def misfit(state):
    fitting = {move.tile for move in plays(state)}
    return next((str(tile) for tile in state.hands[state.turn] if tile not in fitting), None)


def has_a_choice(state):
    """Seat 0 has a tile for two ends, a tile for none, and more besides."""
    return state.turn == 0 and len(state.hands[0]) > 3 and two_way_tile(state) and misfit(state)


def must_draw(state):
    return state.turn == 0 and state.pile and not plays(state) and not state.has_drawn


def is_between_rounds(state):
    return state.turn is None and state.winners is None


@cache
def record_until(game, wanted):
    """The first seeded match to reach a position that `wanted` accepts, stopped there."""
    for seed in range(2000):
        record = random_record(game, seed)
        for state in positions(record):
            if state.round and wanted(state):
                *earlier, last = record.rounds[: state.round]
                last = replace(last, moves=last.moves[: len(state.events)])
                return replace(record, rounds=(*earlier, last))
    raise AssertionError("no match reaches such a position")


def practice_at(page_for, game, wanted, options=None, clocked=False, **context):
    """A guest's page at a practice match, with the computers at their fast pace."""
    guest, record = make_guest(), record_until(game, wanted)
    page = page_for(guest, **context)
    match = new_match(game, [guest], kind=Kind.PRACTICE, clocked=clocked)
    match = play_record(match, record)
    set_options(page, fast=True, **(options or {}))
    return open_table(page, match), match


def people_at(page_for, game, wanted, **context):
    """Two accounts' pages, by seat, at an unclocked private match."""
    people, record = [make_user(), make_user()], record_until(game, wanted)
    pages = {person: page_for(person, **context) for person in people}
    match = new_match(game, people, kind=Kind.PRIVATE, clocked=False)
    match = play_record(match, record)
    seated = [open_table(pages[user_at(match, seat.index)], match) for seat in match.people]
    # The second one's arrival moves things on the first one's page.
    expect(part(seated[0], "absence")).to_be_empty()
    wait_until_touchable(seated[0])
    return seated, match


class Wiretap:
    """Stands between a page and the real server, to watch, hold back or cut its socket."""

    def __init__(self, page_for):
        self.page_for = page_for
        self.sent = []
        self.holding = None
        self.refusing = False

    def __call__(self, *arguments, **context):
        page = self.page_for(*arguments, **context)
        page.route_web_socket("**/ws/matches/*/", self._connect)
        return page

    def _connect(self, socket):
        if self.refusing:
            socket.close(code=4000)
            return
        self.socket, self.server = socket, socket.connect_to_server()
        socket.on_message(self._relay)

    def _relay(self, text):
        self.sent.append(json.loads(text))
        if self.sent[-1]["type"] != self.holding:
            self.server.send(text)

    def of_type(self, name):
        return [message for message in self.sent if message["type"] == name]

    def cut(self):
        self.refusing = True
        self.socket.close(code=4000)
        self.server.close()
