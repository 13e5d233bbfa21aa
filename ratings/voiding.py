"""Taking a result back. The history keeps the result, and gains a line that reverses it."""

from collections.abc import Mapping
from datetime import datetime
from itertools import accumulate

from django.db import transaction
from django.db.models import F

from accounts.models import User
from ratings import elo, tally
from ratings.models import Outcome, RatingChange
from ratings.settlement import COUNTERS, lock_players


@transaction.atomic
def void(match_id: str, now: datetime) -> list[RatingChange]:
    """Reverse a match's changes. Empty if it has none, or if they are reversed already."""
    lines = RatingChange.objects.filter(match_id=match_id)
    lock_players(lines.values_list("rating__user", flat=True))
    # Read only now: whoever held the players before us may have voided this very match.
    results = list(lines.select_related("rating").order_by("pk"))
    if any(line.kind == RatingChange.Kind.VOID for line in results):
        return []
    with tally.counting(result.rating for result in results):
        return [_reverse(result, now) for result in results]


def peak_of(elo_changes: Mapping[str, int]) -> int:
    """The highest Elo along the results that stand, given by match and oldest first."""
    return max(accumulate(elo_changes.values(), initial=elo.START))


def _reverse(result: RatingChange, now: datetime) -> RatingChange:
    rating = result.rating
    # Trophies won in the match may have been lost since.
    trophies_change = max(-result.trophies_change, -rating.trophies)
    rating.elo -= result.elo_change
    rating.trophies += trophies_change
    reversal = rating.changes.create(
        match_id=result.match_id,
        kind=RatingChange.Kind.VOID,
        outcome=result.outcome,
        elo_change=-result.elo_change,
        trophies_change=trophies_change,
        elo_after=rating.elo,
        trophies_after=rating.trophies,
        created_at=now,
    )
    voided = rating.changes.filter(kind=RatingChange.Kind.VOID).values("match_id")
    standing = rating.changes.exclude(match_id__in=voided).order_by("pk")
    rating.peak = peak_of(dict(standing.values_list("match_id", "elo_change")))
    counter = COUNTERS[Outcome(result.outcome)]
    setattr(rating, counter, getattr(rating, counter) - 1)
    rating.save()
    if result.outcome != Outcome.DRAW:
        User.objects.filter(pk=rating.user_id).update(**{counter: F(counter) - 1})
    return reversal
