"""Moving ratings by a match's result."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from django.db import transaction
from django.db.models import F

from accounts.models import User
from ratings import elo, hiding, tally, trophies
from ratings.models import Outcome, Rating, RatingChange

SCORES: dict[str, float] = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}
COUNTERS = {Outcome.WIN: "wins", Outcome.DRAW: "draws", Outcome.LOSS: "losses"}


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
    game: str, match_id: str, outcomes: Mapping[int, Outcome], now: datetime
) -> dict[int, RatingChange]:
    """Apply a two-player result, by user id. A constraint refuses a second call for a match."""
    players = lock_players(outcomes)
    ratings = current_ratings(game, outcomes)
    for player in players:
        # The forfeit that a ban brings may be a player's first result.
        ratings[player.pk].hidden_until = hiding.hidden_until(player)
    first, second = ratings.values()
    with tally.counting([first, second]):
        changes = {
            rating.user_id: _apply(rating, opponent_elo, outcomes[rating.user_id], match_id, now)
            for rating, opponent_elo in ((first, second.elo), (second, first.elo))
        }
    RatingChange.objects.bulk_create(changes.values())
    return changes


def _apply(
    rating: Rating, opponent_elo: int, outcome: Outcome, match_id: str, now: datetime
) -> RatingChange:
    elo_change = elo.change(rating.elo, opponent_elo, SCORES[outcome], rating.played)
    trophies_change = trophies.change(rating.trophies, SCORES[outcome])
    counter = COUNTERS[outcome]
    rating.elo += elo_change
    rating.peak = max(rating.peak, rating.elo)
    rating.trophies += trophies_change
    setattr(rating, counter, getattr(rating, counter) + 1)
    rating.save()
    if outcome != Outcome.DRAW:
        User.objects.filter(pk=rating.user_id).update(**{counter: F(counter) + 1})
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
