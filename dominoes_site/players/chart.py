"""The geometry of a rating chart. Positions are percentages, so that it fits any width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

GRID_STEPS = (10, 20, 50, 100, 200, 500, 1000)
MOST_GRID_GAPS = 4


@dataclass(frozen=True)
class Chart:
    """Two or more ratings, oldest first and evenly spaced."""

    ratings: Sequence[int]

    @property
    def lowest(self) -> int:
        return min(self.ratings)

    @property
    def highest(self) -> int:
        return max(self.ratings)

    @property
    def grid(self) -> list[tuple[int, str]]:
        """Round ratings that enclose the line, each with its distance from the top."""
        levels = self._levels()
        return [(level, _depth(level, levels)) for level in levels]

    @property
    def points(self) -> str:
        levels, gap = self._levels(), 100 / (len(self.ratings) - 1)
        return " ".join(
            f"{index * gap:.2f},{_depth(rating, levels)}"
            for index, rating in enumerate(self.ratings)
        )

    @property
    def end(self) -> str:
        return _depth(self.ratings[-1], self._levels())

    def _levels(self) -> range:
        least = (self.highest - self.lowest) / MOST_GRID_GAPS
        step = next((step for step in GRID_STEPS if step >= least), GRID_STEPS[-1])
        # A point to spare each way keeps a flat line off the edges.
        bottom, top = math.floor((self.lowest - 1) / step), math.ceil((self.highest + 1) / step)
        return range(bottom * step, top * step + 1, step)


def _depth(rating: int, levels: range) -> str:
    return f"{100 * (levels[-1] - rating) / (levels[-1] - levels[0]):.2f}"
