"""The `View` behind a `state` message, for a computer that plays from outside the site."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from games.engine.boards import Board, Line
from games.engine.errors import OptionError
from games.engine.notation import TIMED_STOP, Move, Tile
from games.engine.rules import Rules
from games.engine.state import Ending, Event, RoundResult
from games.engine.variants import GAMES
from games.engine.views import View

Json = Mapping[str, Any]


def view_on_turn(state: Json) -> View:
    rules, events = _rules(state), tuple(map(_event, state["events"]))
    return View(
        game=state["game"],
        length=state["length"] or "",
        round=state["table"]["round"],
        seat=state["seat"],
        turn=state["turn"],
        hand=tuple(map(Tile.parse, state["hand"])),
        hand_counts=tuple(state["hand_counts"]),
        pile_count=state["pile_count"],
        board=_board(state["table"], events, rules),
        has_drawn=bool(events) and events[-1].drew,
        legal=tuple(map(Move.parse, state["legal"])),
        events=events,
        scores=tuple(state["scores"]),
        results=tuple(map(_result, state["rounds"])),
        shown_hands=None,
        winners=None,
        options=rules.options,
    )


def _rules(state: Json) -> Rules:
    """A message has every option's value, but a view has only those that make a difference."""
    game, length, in_force = GAMES[state["game"]], state["length"] or "", state["options"]
    chosen = dict(in_force)
    for name in in_force:
        fewer = {other: value for other, value in chosen.items() if other != name}
        with suppress(OptionError):
            if game.with_options(fewer).all_options(length) == in_force:
                chosen = fewer
    return game.with_options(chosen)


def _board(table: Json, events: tuple[Event, ...], rules: Rules) -> Board:
    board = rules.empty_board(table["round"])
    for event in events:
        if event.move.tile:
            board = rules.lay(board, event.seat, event.move.tile, event.move.place)
    if isinstance(board, Line):
        return board
    return replace(board, markers=frozenset(table["markers"]), runner=table["runner"])


def _event(event: Json) -> Event:
    move = TIMED_STOP if event.get("stopped") else Move.parse(event["move"])
    return Event(
        event["seat"],
        move._replace(kind="timeout") if event.get("timeout") else move,
        event.get("drew", False),
        Tile.parse(event["tile"]) if "tile" in event else None,
        event.get("points", 0),
        event.get("overshot", 0),
    )


def _result(result: Json) -> RoundResult:
    lists = (result["pips"] or (), result["awarded"], result["scores"])
    return RoundResult(Ending(result["ending"]), result["winner"], *map(tuple, lists))
