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

    def noise_against(self, other: "Estimate") -> float:
        """The standard error of the difference between two moves' chances."""
        gaps = [ours - theirs for ours, theirs in zip(self.batches, other.batches, strict=True)]
        return stdev(gaps) / sqrt(len(gaps))
