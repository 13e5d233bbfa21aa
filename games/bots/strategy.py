"""What computers must know to play one family of games."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

from games.bots.plays import Play
from games.bots.reasons import Fact, Reason
from games.engine import View, rules_of

LEVELS = ("easy", "medium", "expert")


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """How hard the search works at one game."""

    #: Deals sampled in each heat. After a heat, moves that are clearly behind drop out.
    heats: tuple[int, ...]
    #: A heat samples fewer if deals times moves times tiles in all hands would exceed this.
    most_work: int = 1_000_000
    #: Hints are few, and a review should seldom fault one, so they sample this many times more.
    hint_effort: int
    #: Deals sampled to review a choice. Positions that are only charted get a quarter as many.
    review_samples: int
    #: About how much of its goal a match's winner gains in a round.
    goal_per_round: int = 1
    #: A careful opponent is taken to make a play e times less often for each so many points lost.
    doubt: float = 3.0
    #: What playouts with no network value, in their kernel's order.
    weights: tuple[int, ...] = ()


@dataclass(frozen=True)
class Strategy(ABC):
    #: Without one a game has no search, and so no expert and no reviews.
    tuning: Tuning | None = None

    @property
    def levels(self) -> tuple[str, ...]:
        return LEVELS if self.tuning else LEVELS[:-1]

    def candidates(self, view: View, plays: list[Play]) -> list[Play]:
        """The plays that `easy` and `medium` choose among."""
        return plays

    def first_impressions(self, view: View, plays: list[Play]) -> list[tuple[float, ...]]:
        """How `easy` ranks the plays when it pays attention."""
        return [(play.points, play.tile.pips) for play in plays]

    def reason_to_cede(self, view: View) -> Reason | None:
        """What makes `medium` cede the lead when it may, if anything does."""
        return None

    def forced_reason(self, view: View) -> Reason:
        """Why only one tile can be played."""
        return Reason.ONLY_TILE

    def stake(self, view: View) -> float:
        """How much of the match rests on this round: less, the more rounds a match has."""
        assert self.tuning, "only a review asks"
        return sqrt(min(self.tuning.goal_per_round / rules_of(view).goals.get(view.length, 1), 1))

    @abstractmethod
    def merits(self, view: View, plays: list[Play]) -> list[float]:
        """What `medium` thinks each play is worth, in pips shed."""

    @abstractmethod
    def facts(self, view: View, play: Play) -> Iterator[Fact]:
        """What is true of a play, the most telling first."""

    @abstractmethod
    def chance(self, view: View) -> float:
        """The seat's chance of an undecided match between equals, from the scores alone."""
