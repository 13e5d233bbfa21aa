"""A sampled winning chance, with what is needed to tell a difference from noise."""

from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple


class Estimate(NamedTuple):
    #: The mean of each batch of deals. The moves of one position share their deals.
    batches: tuple[float, ...]

    @property
    def chance(self) -> float:
        return fmean(self.batches)

    def beats(self, other: "Estimate", standard_errors: float) -> bool:
        """Whether this move is ahead of another by more than so much sampling noise."""
        gaps = [ours - theirs for ours, theirs in zip(self.batches, other.batches, strict=True)]
        return fmean(gaps) > standard_errors * stdev(gaps) / sqrt(len(gaps))
