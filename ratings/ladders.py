"""Who stands where. No rank is stored: each is worked out from the tally of scores.

The tally counts everyone, so the few who are banned or have closed their account are then
counted and taken away.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, reduce
from itertools import accumulate
from operator import neg, or_

from django.db import models
from django.db.models import Count, Q, QuerySet, Sum
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from ratings.models import HAS_PLAYED, Rating, ScoreCount


class Measure(models.TextChoices):
    RATING = "rating", _("Elo")
    TROPHIES = "trophies", _("Trophies")


COLUMNS = {Measure.RATING: "elo", Measure.TROPHIES: "trophies"}
#: Less than this is looked for only at the start of a name: elsewhere no index could find it.
SHORTEST_PART = 3


@dataclass(frozen=True)
class Row:
    rank: int
    rating: Rating


def elo_ranks(ratings: Collection[Rating], now: datetime) -> dict[str, int]:
    """One player's rank in each of these games, for less than a `Ladder` each would cost."""
    better = [Q(game=rating.game, elo__gt=rating.elo) for rating in ratings]
    higher = [Q(game=rating.game, score__gt=rating.elo) for rating in ratings]
    counts = ScoreCount.objects.filter(reduce(or_, higher), column="elo")
    everyone = Counter(dict(counts.values_list("game").annotate(Sum("players"))))
    left_out = _left_out(now).filter(reduce(or_, better))
    above = everyone - Counter(dict(left_out.values_list("game").annotate(players=Count("*"))))
    return {rating.game: above[rating.game] + 1 for rating in ratings}


class Ladder:
    """One game's players, best first, as a sequence that a `Paginator` can slice.

    Equal scores share a rank and the next is skipped (1, 2, 2, 4), the older account listed first.
    """

    def __init__(self, game: str, measure: Measure, now: datetime) -> None:
        self.game = game
        self.column = COLUMNS[measure]
        self.now = now
        self._listed = Rating.objects.filter(HAS_PLAYED, game=game).exclude(hidden_until__gt=now)

    def __len__(self) -> int:
        return self._above[-1]

    def __getitem__(self, span: slice) -> list[Row]:
        start, stop, _step = span.indices(len(self))
        if start >= stop:
            return []
        # Read only the scores on this page, rather than walk down to them from the top.
        first, last = (bisect_right(self._above, index) - 1 for index in (start, stop - 1))
        scores = (self._scores[last], self._scores[first])
        near = self._in_order(self._listed.filter(**{f"{self.column}__range": scores}))
        skip = start - self._above[first]
        return self._rows(Q(user__in=near.values("user")[skip : skip + stop - start]))

    def search(self, text: str, limit: int) -> list[Row]:
        """Up to `limit` players with `text` in their name, and always the one of just that name."""
        users = self._listed.values_list("user", flat=True)
        lookup = "icontains" if len(text) >= SHORTEST_PART else "istartswith"
        found = list(users.filter(**{f"user__username__{lookup}": text})[:limit])
        if len(found) == limit:
            found = list(dict.fromkeys([*users.filter(user__in=User.named(text)), *found]))
        return self._rows(Q(user__in=found[:limit]))

    def row_of(self, user: User) -> Row | None:
        rating = self._listed.filter(user=user).first()
        return Row(self._rank(rating), rating) if rating else None

    def position_of(self, row: Row) -> int:
        """The row's index in this sequence."""
        tied = self._listed.filter(**{self.column: getattr(row.rating, self.column)})
        return min(row.rank + tied.filter(user__lt=row.rating.user_id).count(), len(self)) - 1

    @cached_property
    def _tally(self) -> Counter[int]:
        """How many listed players have each score, which gives every rank."""
        counts = ScoreCount.objects.filter(game=self.game, column=self.column).values_list("score")
        left_out = _left_out(self.now).filter(game=self.game).values_list(self.column)
        everyone = Counter(dict(counts.annotate(Sum("players"))))
        return everyone - Counter(dict(left_out.annotate(players=Count("*"))))

    @cached_property
    def _scores(self) -> list[int]:
        return sorted(self._tally, reverse=True)

    @cached_property
    def _above(self) -> list[int]:
        """How many players stand above each of `_scores`, and last how many there are."""
        return list(accumulate((self._tally[score] for score in self._scores), initial=0))

    def _rank(self, rating: Rating) -> int:
        # Searched for, since a match that has just ended can give a score that the tally lacks.
        score = getattr(rating, self.column)
        return self._above[bisect_left(self._scores, -score, key=neg)] + 1

    def _rows(self, which: Q) -> list[Row]:
        ratings = Rating.objects.filter(which, game=self.game).select_related("user")
        shown = ratings.only("elo", "trophies", "wins", "losses", "draws", "user__username")
        return [Row(self._rank(rating), rating) for rating in self._in_order(shown)]

    def _in_order(self, ratings: QuerySet[Rating]) -> QuerySet[Rating]:
        return ratings.order_by(f"-{self.column}", "user_id")


def _left_out(now: datetime) -> QuerySet[Rating]:
    return Rating.objects.filter(HAS_PLAYED, hidden_until__gt=now)
