"""The real choices that a seat had in a match, and whether the expert would have made them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from games.bots.loader import load_search
from games.bots.plays import distinct_moves, effect_of
from games.engine import TIMEOUT, Move, Record, View, positions, view_for


class Choice(NamedTuple):
    #: As `games.engine.positions` counts them.
    position: int
    view: View
    played: Move

    def is_the_experts(self) -> bool:
        best = load_search().best_move(self.view, distinct_moves(self.view), self.position, False)
        return effect_of(self.view, best) == effect_of(self.view, self.played)


def real_choices(record: Record, seat: int) -> Iterator[Choice]:
    """The seat's moves where the legal ones differed in effect, but none that the clock made."""
    for position, (before, after) in enumerate(pairwise(positions(record))):
        if before.turn == seat and len(after.events) > len(before.events):
            view, played = view_for(before, seat), after.events[-1].move
            if played.kind != TIMEOUT.kind and len(distinct_moves(view)) > 1:
                yield Choice(position, view, played)
