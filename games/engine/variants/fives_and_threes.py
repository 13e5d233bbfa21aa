"""Fives and Threes, the game of British pub leagues."""

from collections.abc import Mapping

from games.engine.line_rules import TwoToFour
from games.engine.options import Value


class FivesAndThrees(TwoToFour):
    key = "fives-and-threes"
    rated = False
    has_drawing = False
    counts_ends = True
    count_units = (3, 5)
    counts_pips = False
    exact_goal = True
    whole_side_goes_out = True
    targets = {"quick": 61, "standard": 121}

    def defaults(self, length: str) -> Mapping[str, Value]:
        defaults = super().defaults(length)
        return {**defaults, "hand": 6} if self.options.get("pairs") else defaults
