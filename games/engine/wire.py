"""A view as the JSON that browsers get. `docs/reference/protocol.md` describes each key."""

from functools import cache, lru_cache
from typing import Any

from games.engine.boards import Board, Laid, Line
from games.engine.notation import TIMED_STOP
from games.engine.rules import Rules
from games.engine.state import Event, RoundResult
from games.engine.variants import rules_of
from games.engine.views import View


def view_to_json(view: View) -> dict[str, Any]:
    return shared_part(view) | own_part(view)


def shared_part(view: View) -> dict[str, Any]:
    """The keys that are alike in every view of one position."""
    rules = rules_of(view)
    items = rules.reckon(view.board, view.results) if view.shown_hands else ()
    return {
        "game": view.game,
        "length": view.length or None,
        **_rules(rules, view.length),
        "turn": view.turn,
        "hand_counts": list(view.hand_counts),
        "pile_count": view.pile_count,
        "scores": list(view.scores),
        "winners": None if view.winners is None else list(view.winners),
        "table": {"round": view.round, **board_to_json(view.board, rules)},
        "rounds": list(map(result_to_json, view.results)),
        "reckoning": [item._asdict() for item in items],
        "shown_hands": _shown_hands(view),
    }


def own_part(view: View) -> dict[str, Any]:
    return {
        "seat": view.seat,
        "hand": list(map(str, view.hand)),
        "legal": list(map(str, view.legal)),
        "overshooting": _overshooting(view),
        "events": list(map(_event, view.events)),
    }


def round_to_json(first: View, last: View) -> dict[str, Any]:
    """A round, from one seat's views of its deal and of its end."""
    return {
        "hand": list(map(str, first.hand)),
        "events": list(map(_event, last.events)),
        "shown_hands": _shown_hands(last),
        "scores": list(last.scores),
    }


def _shown_hands(view: View) -> list[list[str]] | None:
    return [list(map(str, hand)) for hand in view.shown_hands] if view.shown_hands else None


def board_to_json(board: Board, rules: Rules) -> dict[str, Any]:
    shared = {"kind": board.kind, "laid": list(map(_laid, board.laid)), "ends": dict(board.ends)}
    if isinstance(board, Line):
        return {
            **shared,
            "spinner": str(board.spinner) if board.spinner else None,
            "count": _count(board, rules) if rules.counts_ends else None,
        }
    return {
        **shared,
        "engine": str(board.engine),
        "markers": sorted(board.markers),
        "open_double": board.open_double,
        "runner": board.runner,
    }


def _count(line: Line, rules: Rules) -> dict[str, Any]:
    return {
        "terms": dict(line.count_terms),
        "total": line.count,
        "points": rules.points_for(line),
        "multiples": {str(unit): times for unit, times in rules.multiples_in(line.count).items()},
    }


def _overshooting(view: View) -> dict[str, int]:
    """The legal moves whose points would pass an exact goal, and those points."""
    rules, seat = rules_of(view), view.seat
    if seat is None or not rules.exact_goal:
        return {}
    worths = {
        str(move): rules.points_for(rules.lay(view.board, seat, move.tile, move.place))
        for move in view.legal
        if move.tile
    }
    score = view.scores[seat]
    return {move: n for move, n in worths.items() if rules.overshoots(view.length, score, n)}


# Every snapshot repeats the rules, rounds, tiles and events, so they share dicts. Don't edit one.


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
            "counts_pips": rules.counts_pips,
            "exact_goal": rules.exact_goal,
            "score_step": rules.score_step,
        },
    }


@lru_cache(maxsize=16_384)
def result_to_json(result: RoundResult) -> dict[str, Any]:
    return {
        "ending": result.ending.value,
        "winner": result.winner,
        "pips": list(result.pips) or None,
        "awarded": list(result.awarded),
        "scores": list(result.scores),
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
    if event.overshot:
        data["overshot"] = event.overshot
    return data
