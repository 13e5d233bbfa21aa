"""The rounds of a stored match as one seat saw them, for its player to keep.

The last position holds the result of every round, so each can be worked out apart from the rest.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import accumulate
from typing import Any, NamedTuple

from games.engine.notation import DRAW, TIMEOUT, Move, Tile, total_pips
from games.engine.state import Event, State
from games.engine.variants import rules_of
from games.engine.views import view_for
from games.engine.wire import result_to_json, round_to_json

_move, _plain_event = cache(Move.parse), cache(Event)


class PastRound(NamedTuple):
    """It holds secrets. Its moves are in the order played, in three columns of one length."""

    number: int
    #: What `view_for` is given.
    viewpoint: int | None
    dealt: str
    seats: Sequence[int] = ()
    moves: Sequence[str] = ()
    by_computer: Sequence[bool] = ()


def as_seen(final: State, past: PastRound) -> dict[str, Any]:
    first = _opening(final, past)
    if past.number == final.round:
        last = final
    else:
        last = _quick_ending(first, final, past) or reduce(
            rules_of(final).apply, map(_move, past.moves), first
        )
    return round_to_json(view_for(first, past.viewpoint), view_for(last, past.viewpoint))


def to_study(final: State, past: PastRound) -> dict[str, Any]:
    """With its result, who made each move, and what the seat's own were chosen from."""
    rules, seen = rules_of(final), as_seen(final, past)
    states = accumulate(map(_move, past.moves), rules.apply, initial=_opening(final, past))
    events = []
    for event, by_computer, before in zip(seen["events"], past.by_computer, states, strict=False):
        more: dict[str, Any] = {"by_computer": True} if by_computer else {}
        if before.turn == past.viewpoint:
            more["legal"] = list(map(str, view_for(before, past.viewpoint).legal))
        events.append(event | more)
    result = final.results[past.number - 1 : past.number]
    return seen | {"events": events, "result": result_to_json(*result) if result else None}


def _opening(final: State, past: PastRound) -> State:
    rules, earlier = rules_of(final), final.results[: past.number - 1]
    hands, pile = rules.split(list(map(Tile.parse, past.dealt.split())))
    return State(
        game=final.game,
        length=final.length,
        board=rules.empty_board(past.number),
        hands=hands,
        scores=earlier[-1].scores if earlier else (0,) * rules.seats,
        round=past.number,
        pile=pile,
        turn=past.seats[0] if past.seats else None,
        results=earlier,
        options=final.options,
    )


def _quick_ending(first: State, final: State, past: PastRound) -> State | None:
    """A finished round's hands, events and scores, without a position for each move.

    It only moves tiles about and counts ends. If the stored result shows that more happened, such
    as a bonus in play, or if the clock moved, this gives None.
    """
    if str(TIMEOUT) in past.moves:
        return None
    rules, board, scores = rules_of(final), first.board, first.scores
    hands, pile, events = [set(hand) for hand in first.hands], iter(first.pile), []
    for seat, move in zip(past.seats, map(_move, past.moves), strict=True):
        event = _plain_event(seat, move)
        if move is DRAW:
            hands[seat].add(tile := next(pile))
            event = Event(seat, move, drew=True, drawn_tile=tile)
        elif move.tile:
            hands[seat].discard(move.tile)
            if rules.counts_ends:
                board = rules.lay(board, seat, move.tile, move.place)
                event = rules.scored(final.length, scores[seat], board, seat, move)
                scores = rules.scores_with(scores, seat, event.points) if event.points else scores
        events.append(event)
    result = final.results[past.number - 1]
    scores = tuple(map(sum, zip(scores, result.awarded, strict=True)))
    if scores != result.scores or tuple(map(total_pips, hands)) != result.pips:
        return None
    return replace(
        first,
        hands=tuple(map(tuple, hands)),
        turn=None,
        events=tuple(events),
        scores=scores,
        results=final.results[: past.number],
    )
