"""Who stands where. Nothing here is stored: every ladder is worked out from the ratings."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import accumulate

from django.db import models
from django.db.models import Count, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User, may_not_play
from ratings.models import HAS_PLAYED, Rating


class Measure(models.TextChoices):
    RATING = "rating", _("Elo")
    TROPHIES = "trophies", _("Trophies")


COLUMNS = {Measure.RATING: "elo", Measure.TROPHIES: "trophies"}


@dataclass(frozen=True)
class Row:
    rank: int
    rating: Rating


class Ladder:
    """One game's players, best first, as a sequence that a `Paginator` can slice.

    Equal scores share a rank and the next is skipped (1, 2, 2, 4), the older account listed first.
    """

    def __init__(self, game: str, measure: Measure, now: datetime) -> None:
        self.game = game
        self.column = COLUMNS[measure]
        # Few accounts are left out, so ruling them out is far cheaper than joining all the rest.
        left_out = User.objects.filter(may_not_play(now))
        self.ratings = Rating.objects.filter(HAS_PLAYED, game=game).exclude(user__in=left_out)

    def __len__(self) -> int:
        return sum(self._tally.values())

    def __getitem__(self, span: slice) -> list[Row]:
        start, stop, _step = span.indices(len(self))
        if start >= stop:
            return []
        # Enter the index at the first row's score, rather than walk down to it from the top.
        score = list(self._above)[bisect_right(list(self._above.values()), start) - 1]
        skip = start - self._above[score]
        from_there = self._in_order(self.ratings.filter(**{f"{self.column}__lte": score}))
        users = from_there.values("user")[skip : skip + stop - start]
        return self._rows(Rating.objects.filter(game=self.game, user__in=users))

    def search(self, text: str, limit: int) -> list[Row]:
        """Up to `limit` players with `text` in their name, and always the one of just that name."""
        exact = self.ratings.filter(user__in=User.named(text)).values_list("user", flat=True)
        similar = self.ratings.filter(user__username__icontains=text).values_list("user", flat=True)
        users = list(dict.fromkeys([*exact, *similar[:limit]]))[:limit]
        return self._rows(Rating.objects.filter(game=self.game, user__in=users))

    def row_of(self, user: User) -> Row | None:
        return next(iter(self._rows(self.ratings.filter(user=user))), None)

    def position_of(self, row: Row) -> int:
        """The row's index in this sequence."""
        tied = self.ratings.filter(**{self.column: self._score(row.rating)})
        return row.rank - 1 + tied.filter(user__lt=row.rating.user_id).count()

    def rank_of(self, rating: Rating) -> int:
        """For one rank alone, which needs no tally of the whole ladder."""
        return self.ratings.filter(**{f"{self.column}__gt": self._score(rating)}).count() + 1

    @cached_property
    def _tally(self) -> dict[int, int]:
        """How many players have each score, highest first. One pass gives every rank."""
        counts = self.ratings.values_list(self.column).annotate(players=Count("*"))
        return dict(counts.order_by(f"-{self.column}"))

    @cached_property
    def _above(self) -> dict[int, int]:
        """How many players stand above each score."""
        return dict(zip(self._tally, accumulate(self._tally.values(), initial=0), strict=False))

    def _rows(self, ratings: QuerySet[Rating]) -> list[Row]:
        found = self._in_order(ratings.select_related("user"))
        return [Row(self._rank(rating), rating) for rating in found]

    def _rank(self, rating: Rating) -> int:
        above = self._above.get(self._score(rating))
        # A match that ended since the tally can give a score that it doesn't hold.
        return self.rank_of(rating) if above is None else above + 1

    def _score(self, rating: Rating) -> int:
        return int(getattr(rating, self.column))

    def _in_order(self, ratings: QuerySet[Rating]) -> QuerySet[Rating]:
        return ratings.order_by(f"-{self.column}", "user_id")
