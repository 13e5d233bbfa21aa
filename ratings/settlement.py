"""Moving ratings by a match's result."""

from collections.abc import Container, Iterable, Sequence
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, F, IntegerField, When

from accounts.models import User
from ratings import elo, hiding, tally, trophies
from ratings.models import Outcome, Rating, RatingChange

SCORES: dict[str, float] = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}
COUNTERS = {Outcome.WIN: "wins", Outcome.DRAW: "draws", Outcome.LOSS: "losses"}


class SideResult(NamedTuple):
    """Those who played together. Their strength is the mean of their Elos."""

    user_ids: Sequence[int]
    outcome: Outcome


def current_ratings(game: str, user_ids: Iterable[int]) -> dict[int, Rating]:
    """Each user's rating, as an unsaved starting one for those who have none yet."""
    ratings = {user_id: Rating(user_id=user_id, game=game) for user_id in user_ids}
    stored = Rating.objects.filter(game=game, user__in=list(ratings))
    return ratings | {rating.user_id: rating for rating in stored}


def lock_players(user_ids: Iterable[int]) -> list[User]:
    """Every write to a rating holds its user's row, taken in one order so that none deadlock."""
    users = User.objects.filter(pk__in=list(user_ids)).order_by("pk")
    return list(users.select_for_update(no_key=True).only(*hiding.STANDING))


@transaction.atomic(savepoint=False)
def settle(
    game: str,
    match_id: str,
    sides: Sequence[SideResult],
    now: datetime,
    spared: Container[int] = (),
) -> dict[int, RatingChange]:
    """Apply the result of a match between two sides, and give the changes by user id.

    Those `spared` count towards their side's strength, but nothing of theirs moves. A constraint
    refuses a second call for a match.
    """
    user_ids = [user_id for side in sides for user_id in side.user_ids]
    players = lock_players(user_ids)
    ratings = current_ratings(game, user_ids)
    for player in players:
        # The forfeit that a ban brings may be a player's first result.
        ratings[player.pk].hidden_until = hiding.hidden_until(player)
    first, second = (fmean(ratings[user_id].elo for user_id in side.user_ids) for side in sides)
    with tally.counting(ratings.values()):
        changes = {
            user_id: _apply(ratings[user_id], strengths, side.outcome, match_id, now)
            for side, strengths in zip(sides, ((first, second), (second, first)), strict=True)
            for user_id in side.user_ids
            if user_id not in spared
        }
    _store(list(changes.values()))
    return changes


def _apply(
    rating: Rating, strengths: tuple[float, float], outcome: Outcome, match_id: str, now: datetime
) -> RatingChange:
    elo_change = elo.change(*strengths, SCORES[outcome], rating.played)
    trophies_change = trophies.change(rating.trophies, SCORES[outcome])
    counter = COUNTERS[outcome]
    rating.elo += elo_change
    rating.peak = max(rating.peak, rating.elo)
    rating.trophies += trophies_change
    setattr(rating, counter, getattr(rating, counter) + 1)
    return RatingChange(
        rating=rating,
        match_id=match_id,
        outcome=outcome,
        elo_change=elo_change,
        trophies_change=trophies_change,
        elo_after=rating.elo,
        trophies_after=rating.trophies,
        created_at=now,
    )


def _store(changes: list[RatingChange]) -> None:
    Rating.objects.bulk_create(
        [change.rating for change in changes],
        update_conflicts=True,
        unique_fields=["user", "game"],
        update_fields=["elo", "peak", "trophies", "hidden_until", *COUNTERS.values()],
    )
    RatingChange.objects.bulk_create(changes)
    outcomes = {change.rating.user_id: change.outcome for change in changes}

    def counted(outcome: Outcome) -> Case:
        counter, users = F(COUNTERS[outcome]), [pk for pk in outcomes if outcomes[pk] == outcome]
        return Case(
            When(pk__in=users, then=counter + 1), default=counter, output_field=IntegerField()
        )

    User.objects.filter(pk__in=outcomes).update(
        wins=counted(Outcome.WIN), losses=counted(Outcome.LOSS)
    )
