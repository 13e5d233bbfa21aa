"""What profiles show, on their pages and in the API."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Match, Seat
from games.titles import TITLES, Title
from ratings.ladders import Ladder, Measure
from ratings.models import Rating, RatingChange

RATED_TITLES = {key: title for key, title in TITLES.items() if title.rated}


@dataclass(frozen=True)
class Standing:
    title: Title
    rating: Rating
    #: By Elo. None for someone who isn't on the ladder.
    rank: int | None


@dataclass(frozen=True)
class Played:
    """A match, as one of its players had it."""

    seat: Seat
    voided: bool

    @property
    def match(self) -> Match:
        return self.seat.match

    @property
    def opponents(self) -> list[Seat]:
        return [seat for seat in self.match.seat_list if seat.index != self.seat.index]


def rated_title_or_404(game: str) -> Title:
    if game not in RATED_TITLES:
        raise Http404
    return RATED_TITLES[game]


def player_or_404(username: str) -> User:
    player = User.named(username).first()
    if player is None or not player.has_profile:
        raise Http404(_("No player has that name."))
    return player


def standings_of(player: User, now: datetime) -> list[Standing]:
    """One for each rated game, played or not."""
    stored = {rating.game: rating for rating in player.ratings.all()}
    standings = []
    for game, title in RATED_TITLES.items():
        rating = stored.get(game) or Rating(user=player, game=game)
        ranked = rating.played and player.may_play(now)
        rank = Ladder(game, Measure.RATING, now).rank_of(rating) if ranked else None
        standings.append(Standing(title, rating, rank))
    return standings


def changes_of(player: User, game: str | None) -> QuerySet[RatingChange]:
    changes = RatingChange.objects.filter(rating__user=player).select_related("rating")
    return (changes.filter(rating__game=game) if game else changes).order_by("-id")


def seats_of(player: User) -> QuerySet[Seat]:
    """Every match, newest first. For the player's own eyes: a private match's id is its key."""
    return player.seats.order_by("-id")


def rated_seats_of(player: User, game: str | None = None) -> QuerySet[Seat]:
    seats = seats_of(player).filter(elo_change__isnull=False)
    return seats.filter(match__game=game) if game else seats


def as_played(page: QuerySet[Seat]) -> list[Played]:
    """Load a page of seats. Matches are fetched apart, so that no skipped row is ever joined."""
    seats = list(
        page.prefetch_related(
            Prefetch("match", Match.objects.defer("position")),
            Prefetch("match__seats", Seat.objects.select_related("user")),
        )
    )
    voids = RatingChange.objects.filter(
        kind=RatingChange.Kind.VOID, match_id__in=[seat.match_id for seat in seats]
    )
    voided = set(voids.values_list("match_id", flat=True))
    return [Played(seat, seat.match_id in voided) for seat in seats]
