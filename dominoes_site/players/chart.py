"""The geometry of a line chart. Positions are percentages, so that it fits any width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

GRID_STEPS = (10, 20, 50, 100, 200, 500, 1000)
MOST_GRID_GAPS = 4


@dataclass(frozen=True)
class Chart:
    """Two or more values, oldest first and evenly spaced."""

    values: Sequence[int]
    #: No value can be higher, so the grid stops there.
    ceiling: int | None = None

    @property
    def lowest(self) -> int:
        return min(self.values)

    @property
    def highest(self) -> int:
        return max(self.values)

    @property
    def grid(self) -> list[tuple[int, str]]:
        """Round values that enclose the line, each with its distance from the top."""
        levels = self._levels()
        return [(level, _depth(level, levels)) for level in levels]

    @property
    def points(self) -> str:
        levels, gap = self._levels(), 100 / (len(self.values) - 1)
        return " ".join(
            f"{index * gap:.2f},{_depth(value, levels)}" for index, value in enumerate(self.values)
        )

    @property
    def end(self) -> str:
        return _depth(self.values[-1], self._levels())

    def _levels(self) -> range:
        least = (self.highest - self.lowest) / MOST_GRID_GAPS
        step = next((step for step in GRID_STEPS if step >= least), GRID_STEPS[-1])
        # A point to spare each way keeps a flat line off the edges.
        bottom, top = math.floor((self.lowest - 1) / step), math.ceil((self.highest + 1) / step)
        if self.ceiling is not None:
            bottom, top = max(bottom, 0), min(top, self.ceiling // step)
        return range(bottom * step, top * step + 1, step)


def _depth(value: int, levels: range) -> str:
    return f"{100 * (levels[-1] - value) / (levels[-1] - levels[0]):.2f}"
