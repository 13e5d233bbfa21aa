"""A position as compact JSON, so that a move never has to replay its match.

Databases hold this form. Any change to it needs a data migration.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import orjson

from games.engine.boards import Board, Laid, Line, Trains
from games.engine.notation import TIMED_STOP, Move, Tile
from games.engine.options import NO_OPTIONS, Options
from games.engine.state import Ending, Event, RoundResult, State


def dump_state(state: State) -> str:
    return orjson.dumps(
        {
            "game": state.game,
            "length": state.length,
            "round": state.round,
            "board": _dump_board(state.board),
            "hands": [_dump_tiles(hand) for hand in state.hands],
            "pile": _dump_tiles(state.pile),
            "turn": state.turn,
            "has_drawn": state.has_drawn,
            "events": " ".join(map(_dump_event, state.events)),
            "scores": state.scores,
            "results": list(map(tuple, state.results)),
            "winners": state.winners,
            "options": dict(state.options),
        }
    ).decode()


def load_state(text: str) -> State:
    data = orjson.loads(text)
    return State(
        game=data["game"],
        length=data["length"],
        round=data["round"],
        board=_load_board(data["board"]),
        hands=tuple(_load_tiles(hand) for hand in data["hands"]),
        pile=_load_tiles(data["pile"]),
        turn=data["turn"],
        has_drawn=data["has_drawn"],
        events=tuple(map(_load_event, data["events"].split())),
        scores=tuple(data["scores"]),
        results=tuple(
            RoundResult(Ending(ending), winner, tuple(pips), tuple(awarded), tuple(scores))
            for ending, winner, pips, awarded, scores in data["results"]
        ),
        winners=None if data["winners"] is None else tuple(data["winners"]),
        options=Options(data["options"]) if data["options"] else NO_OPTIONS,
    )


def _dump_tiles(tiles: Iterable[Tile]) -> str:
    return " ".join(map(_dump_tile, tiles))


def _load_tiles(text: str) -> tuple[Tile, ...]:
    return tuple(map(Tile.parse, text.split()))


def _dump_board(board: Board) -> dict[str, Any]:
    shared = {"kind": board.kind, "laid": " ".join(map(_dump_laid, board.laid))}
    if isinstance(board, Line):
        return {**shared, "has_spinner": board.has_spinner}
    return {
        **shared,
        "engine": str(board.engine),
        "markers": sorted(board.markers),
        "open_double": board.open_double,
        "seats": board.seats,
        "highest_half": board.highest_half,
        "runner": board.runner,
        "have_run": sorted(board.have_run),
    }


def _load_board(data: dict[str, Any]) -> Board:
    laid = tuple(map(_load_laid, data["laid"].split()))
    if data["kind"] == Line.kind:
        return Line(laid, data["has_spinner"])
    return Trains(
        Tile.parse(data["engine"]),
        laid,
        frozenset(data["markers"]),
        data["open_double"],
        seats=data["seats"],
        highest_half=data["highest_half"],
        runner=data["runner"],
        have_run=frozenset(data["have_run"]),
    )


# The games allow only a few thousand different tokens, so these caches stay small.


@cache
def _dump_tile(tile: Tile) -> str:
    return str(tile)


@cache
def _dump_laid(laid: Laid) -> str:
    return f"{laid.tile}/{laid.place or ''}/{laid.outer}"


@cache
def _load_laid(token: str) -> Laid:
    tile, place, outer = token.split("/")
    return Laid(Tile.parse(tile), place or None, int(outer))


@cache
def _dump_event(event: Event) -> str:
    if event.move == TIMED_STOP:
        return f"{event.seat}/stop//0/timeout"
    by_clock = "/timeout" if event.move.tile and event.move.kind == "timeout" else ""
    points = f"{event.points}+{event.overshot}" if event.overshot else event.points
    return f"{event.seat}/{event.move}/{event.drawn_tile or ''}/{points}{by_clock}"


@cache
def _load_event(token: str) -> Event:
    seat, text, drawn, points, *by_clock = token.split("/")
    move = Move.parse(text)
    if by_clock:
        move = move._replace(kind="timeout") if move.tile else TIMED_STOP
    drawn_tile = Tile.parse(drawn) if drawn else None
    return Event(int(seat), move, bool(drawn), drawn_tile, *map(int, points.split("+")))
