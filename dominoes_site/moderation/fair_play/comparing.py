"""A player's figures beside those that are usual on the site."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from statistics import quantiles
from typing import NamedTuple

from django.db.models import QuerySet

from dominoes_site.moderation.fair_play import subjects
from dominoes_site.moderation.models import Evidence
from games.catalogue import CATALOGUE
from games.catalogue.entry import Entry
from ratings.models import Rating

FEWEST_OTHERS = 10


class Sign(NamedTuple):
    """One of the things that are measured."""

    name: str
    #: What a figure rests on, and how many of those it takes.
    unit: str
    fewest: int
    count: Callable[[Evidence], int]
    share: Callable[[Evidence], float]
    is_suspect_when_low: bool = False

    def percent(self, evidence: Evidence) -> int | None:
        return round(100 * self.share(evidence)) if self.count(evidence) >= self.fewest else None


AGREEMENT, SPREAD, ONE_OPPONENT = SIGNS = (
    Sign("Same as the expert", "choice", 50, lambda e: e.choices, lambda e: e.agreed / e.choices),
    Sign("Spread of times", "timed move", 50, lambda e: e.timed, lambda e: e.spread, True),
    Sign(
        "Gain from one opponent",
        "win",
        10,
        lambda e: e.wins,
        lambda e: e.gain_from_opponent / max(e.gain, 1),
    ),
)


@dataclass(frozen=True)
class Figure:
    sign: Sign
    count: int
    #: None if `count` is too small.
    percent: int | None
    #: The same figure for each of the sample's other players who has one.
    others: list[int]

    @property
    def usual(self) -> tuple[int, int] | None:
        """What is left without the lowest and the highest tenth."""
        if len(self.others) < FEWEST_OTHERS:
            return None
        low, *_, high = quantiles(self.others, n=10, method="inclusive")
        return round(low), round(high)

    @property
    def stands_out(self) -> bool:
        """One player in ten is past each end of the range, so it takes half its width again."""
        if self.percent is None or self.usual is None:
            return False
        low, high = self.usual
        beyond = low - self.percent if self.sign.is_suspect_when_low else self.percent - high
        return beyond > (high - low) / 2


@dataclass(frozen=True)
class Case:
    """One player in one game."""

    rating: Rating
    evidence: Evidence | None
    is_up_to_date: bool
    figures: list[Figure]

    @property
    def entry(self) -> Entry:
        return CATALOGUE[self.rating.game]

    @property
    def marks(self) -> int:
        return sum(figure.stands_out for figure in self.figures)


def cases(ratings: QuerySet[Rating], now: datetime) -> list[Case]:
    """For some of `subjects.ratings()`: those that stand out first, and then by Elo."""
    sample_of = cache(partial(_sample, now=now))
    found = []
    for rating in ratings.select_related("user", "evidence__opponent").order_by("-elo", "pk"):
        evidence = getattr(rating, "evidence", None)
        is_up_to_date = bool(evidence and evidence.through == rating.latest_change)  # type: ignore[attr-defined]
        figures = _figures(evidence, sample_of(rating.game)) if evidence else []
        found.append(Case(rating, evidence, is_up_to_date, figures))
    return sorted(found, key=lambda case: -case.marks)


def _sample(game: str, now: datetime) -> list[Evidence]:
    return list(Evidence.objects.filter(rating__in=subjects.sample(game, now)))


def _figures(evidence: Evidence, sample: Iterable[Evidence]) -> list[Figure]:
    others = [other for other in sample if other != evidence]
    return [
        Figure(
            sign,
            sign.count(evidence),
            sign.percent(evidence),
            [percent for percent in map(sign.percent, others) if percent is not None],
        )
        for sign in SIGNS
    ]
