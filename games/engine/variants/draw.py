"""Draw Dominoes: each round's winner scores the other hand."""

from collections.abc import Mapping

from games.engine.line_rules import TwoHanded
from games.engine.options import Option, Value

TARGETS = {"quick": 100, "standard": 150}


class Draw(TwoHanded):
    key = "draw"
    rated = True
    offered = (Option("target", range(1, 1001)),)

    def defaults(self, length: str) -> Mapping[str, Value]:
        return {"target": TARGETS[length]}

    @property
    def goals(self) -> Mapping[str, int]:
        return {length: int(self.all_options(length)["target"]) for length in TARGETS}
