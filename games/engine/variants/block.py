"""Block: nobody draws. Cut-throat is its Jamaican style."""

from collections.abc import Mapping

from games.engine.line_rules import FIRST_LEAD, HAND, LEAD, SEATS, TARGET, WIN_SCORINGS, TwoToFour
from games.engine.notation import DOUBLE_BLANK, Tile, full_set
from games.engine.options import Option, Value

WINS_TARGET = 6


class Block(TwoToFour):
    key = "block"
    rated = False
    has_drawing = False
    targets = {"quick": 50, "standard": 100}
    offered = (
        Option("style", ("classic", "cut-throat")),
        SEATS,
        HAND,
        Option("scoring", ("opponents", *WIN_SCORINGS)),
        FIRST_LEAD,
        LEAD,
        TARGET,
    )

    def defaults(self, length: str) -> Mapping[str, Value]:
        style = self.options.get("style", "classic")
        defaults = {**super().defaults(length), "first_lead": "double", "lead": "winner"}
        del defaults["pairs"]
        defaults |= {"style": style, "scoring": "opponents"}
        if style == "cut-throat":
            whole_set = len(full_set(self.highest_half)) // int(self.options.get("seats", 3))
            defaults |= {"seats": 3, "scoring": "six-love", "hand": whole_set}
        if self.options.get("scoring", defaults["scoring"]) in WIN_SCORINGS:
            defaults["target"] = WINS_TARGET
        return defaults

    def tiles(self, round_number: int) -> tuple[Tile, ...]:
        """Three hands of nine would leave one tile over, so 0-0 is put away."""
        left_out = DOUBLE_BLANK if (self.seats, self.hand_size) == (3, 9) else None
        return tuple(tile for tile in super().tiles(round_number) if tile != left_out)
