"""Taking results back. The history keeps each result, and gains a line that reverses it."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from itertools import accumulate

from django.db import transaction
from django.db.models import F

from accounts.models import User
from ratings import elo, tally, trophies
from ratings.models import Outcome, Rating, RatingChange
from ratings.settlement import COUNTERS, SCORES, lock_players


@transaction.atomic
def void_all(match_ids: Collection[str], now: datetime) -> list[RatingChange]:
    """Reverse those of these matches that still stand, and give the lines that do it."""
    wanted = set(match_ids)
    lines = RatingChange.objects.filter(match_id__in=wanted)
    lock_players(set(lines.values_list("rating__user", flat=True)))
    # Read only now: whoever held the players before us may have voided these very matches.
    ratings = list(
        dict.fromkeys(line.rating for line in lines.select_related("rating").order_by("pk"))
    )
    with tally.counting(ratings):
        reversals = [line for rating in ratings for line in _reverse(rating, wanted, now)]
    return RatingChange.objects.bulk_create(reversals)


def peak_of(results: Iterable[RatingChange]) -> int:
    """The highest Elo along these results, oldest first."""
    return max(accumulate((result.elo_change for result in results), initial=elo.START))


def trophies_of(results: Iterable[RatingChange]) -> int:
    """What these results alone would have given, oldest first.

    Their lines can't be summed: a loss costs less to someone who has nothing to lose.
    """
    total = 0
    for result in results:
        total += trophies.change(total, SCORES[result.outcome])
    return total


def _reverse(rating: Rating, match_ids: set[str], now: datetime) -> Iterator[RatingChange]:
    voided = rating.changes.filter(kind=RatingChange.Kind.VOID).values("match_id")
    standing = {
        result.match_id: result
        for result in rating.changes.exclude(match_id__in=voided).order_by("pk")
    }
    wins, losses = rating.wins, rating.losses
    for match_id in [match_id for match_id in reversed(standing) if match_id in match_ids]:
        result = standing.pop(match_id)
        trophies_before, rating.trophies = rating.trophies, trophies_of(standing.values())
        rating.elo -= result.elo_change
        counter = COUNTERS[Outcome(result.outcome)]
        setattr(rating, counter, getattr(rating, counter) - 1)
        yield RatingChange(
            rating=rating,
            match_id=match_id,
            kind=RatingChange.Kind.VOID,
            outcome=result.outcome,
            elo_change=-result.elo_change,
            trophies_change=rating.trophies - trophies_before,
            elo_after=rating.elo,
            trophies_after=rating.trophies,
            created_at=now,
        )
    rating.peak = peak_of(standing.values())
    rating.save()
    User.objects.filter(pk=rating.user_id).update(
        wins=F("wins") + (rating.wins - wins), losses=F("losses") + (rating.losses - losses)
    )
