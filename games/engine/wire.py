"""A view as the JSON that browsers get. `docs/protocol.md` describes each key."""

from functools import cache, lru_cache
from typing import Any

from games.engine.boards import Board, Laid, Line
from games.engine.moves import TIMED_STOP
from games.engine.registry import rules_of
from games.engine.rules import Rules
from games.engine.state import Event, RoundResult
from games.engine.views import View


def view_to_json(view: View) -> dict[str, Any]:
    rules, shown = rules_of(view), view.shown_hands
    items = rules.reckon(view.board, view.results) if shown else ()
    return {
        "game": view.game,
        "length": view.length or None,
        **_rules(rules, view.length),
        "seat": view.seat,
        "turn": view.turn,
        "hand": [str(tile) for tile in view.hand],
        "hand_counts": list(view.hand_counts),
        "pile_count": view.pile_count,
        "legal": [str(move) for move in view.legal],
        "scores": list(view.scores),
        "winners": None if view.winners is None else list(view.winners),
        "table": {"round": view.round, **board_to_json(view.board)},
        "events": [_event(event) for event in view.events],
        "rounds": [_result(result) for result in view.results],
        "reckoning": [item._asdict() for item in items],
        "shown_hands": shown and [[str(tile) for tile in hand] for hand in shown],
    }


def board_to_json(board: Board) -> dict[str, Any]:
    shared = {"laid": [_laid(laid) for laid in board.laid], "ends": dict(board.ends)}
    if isinstance(board, Line):
        count = {"terms": dict(board.count_terms), "total": board.count}
        return {
            "kind": "line",
            **shared,
            "spinner": str(board.spinner) if board.spinner else None,
            "count": count if board.has_spinner else None,
        }
    return {
        "kind": "trains",
        **shared,
        "engine": str(board.engine),
        "markers": sorted(board.markers),
        "open_double": board.open_double,
        "runner": board.runner,
    }


def _result(result: RoundResult) -> dict[str, Any]:
    return {
        "ending": result.ending.value,
        "winner": result.winner,
        "pips": list(result.pips) or None,
        "awarded": list(result.awarded),
        "scores": list(result.scores),
    }


# Every snapshot repeats the rules, tiles and events, so their dicts are shared. Don't edit one.


@lru_cache(maxsize=1024)
def _rules(rules: Rules, length: str) -> dict[str, Any]:
    return {
        "goal": rules.goals.get(length),
        "options": rules.all_options(length),
        "sides": [list(side) for side in rules.sides],
        "rules": {
            "highest_half": rules.highest_half,
            "has_drawing": rules.has_drawing,
            "low_score_wins": rules.low_score_wins,
            "counts_rounds": rules.counts_rounds,
            "score_step": rules.score_step,
        },
    }


@cache
def _laid(laid: Laid) -> dict[str, Any]:
    return {"tile": str(laid.tile), "place": laid.place, "outer": laid.outer}


@cache
def _event(event: Event) -> dict[str, Any]:
    data: dict[str, Any] = {"seat": event.seat, "move": str(event.move)}
    if event.move.tile and event.move.kind == "timeout":
        data["timeout"] = True
    if event.move == TIMED_STOP:
        data["stopped"] = True
    if event.drew:
        data["drew"] = True
    if event.drawn_tile:
        data["tile"] = str(event.drawn_tile)
    if event.points:
        data["points"] = event.points
    return data
