"""Draw Dominoes: each round's winner scores the other hand."""

from games.engine.line_rules import TwoHanded


class Draw(TwoHanded):
    key = "draw"
    rated = True
    goals = {"quick": 100, "standard": 150}
