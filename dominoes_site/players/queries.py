"""What profiles show, on their pages and in the API."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import EndReason, Match, Seat
from games.titles import TITLES, Title
from ratings.ladders import elo_ranks
from ratings.models import Outcome, Rating, RatingChange

RATED_TITLES = {key: title for key, title in TITLES.items() if title.rated}

#: What a list of matches reads. A match's position, which holds its hidden tiles, is never loaded.
_SHOWN = (
    *("index", "outcome", "elo", "elo_change", "trophies_change"),
    *("user__username", "user__is_active", "user__is_guest"),
    *("match__game", "match__length", "match__kind", "match__phase", "match__end_reason"),
    *("match__created_at", "match__ended_at"),
)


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

    # Not `get_FOO_display`, which translates every choice each time that it shows one.
    @property
    def outcome(self) -> Outcome | None:
        return Outcome(self.seat.outcome) if self.seat.outcome else None

    @property
    def end_reason(self) -> EndReason | None:
        return EndReason(self.match.end_reason) if self.match.end_reason else None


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
    played = {rating.game: rating for rating in player.ratings.all() if rating.played}
    ranks = elo_ranks(played.values(), now) if played and player.may_play(now) else {}
    return [
        Standing(title, played.get(game) or Rating(user=player, game=game), ranks.get(game))
        for game, title in RATED_TITLES.items()
    ]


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
    """Load a page of seats. Its ids come first, so that no skipped row is ever joined."""
    own = dict(page.values_list("match_id", "index"))
    tables: dict[str, list[Seat]] = {match_id: [] for match_id in own}
    seats = Seat.objects.filter(match__in=list(own)).select_related("match", "user")
    for seat in seats.only(*_SHOWN).order_by("index"):
        tables[seat.match_id].append(seat)
        seat.match.seat_list = tables[seat.match_id]
    voids = RatingChange.objects.filter(kind=RatingChange.Kind.VOID, match_id__in=list(own))
    voided = set(voids.values_list("match_id", flat=True))
    return [Played(table[own[key]], key in voided) for key, table in tables.items() if table]
