"""What profiles show, on their pages and in the API."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import User
from games.catalogue import rated_entries
from games.catalogue.entry import Entry
from games.models import EndDetail, EndReason, Match, Seat
from ratings.ladders import elo_ranks
from ratings.models import Outcome, Rating, RatingChange

#: How long a cache may keep standings that are the same for every reader.
FRESH_SECONDS = 30

#: What a list of matches reads. A match's position, which holds its hidden tiles, is never loaded.
_SHOWN = (
    *("index", "level", "outcome", "elo", "elo_change", "trophies_change"),
    *("user__username", "user__is_active", "user__is_guest", "user__is_bot", "user__guest_name"),
    *("match__game", "match__length", "match__kind", "match__phase", "match__end_reason"),
    *(
        "match__end_detail",
        "match__ended_by",
        "match__options",
        "match__created_at",
        "match__ended_at",
    ),
)


@dataclass(frozen=True)
class Standing:
    entry: Entry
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
        own = self.match.rules.side_of(self.seat.index)
        return [seat for seat in self.match.seat_list if seat.index not in own]

    @property
    def partners(self) -> list[Seat]:
        own = self.match.rules.side_of(self.seat.index)
        return [self.match.seat_list[index] for index in own if index != self.seat.index]

    @property
    def is_spared(self) -> bool:
        """Whether their partner forfeited a rated match, which is then no loss of theirs."""
        forfeited = any(partner.index == self.match.ended_by for partner in self.partners)
        return forfeited and self.seat.elo_change is not None

    # Not `get_FOO_display`, which translates every choice each time that it shows one.
    @property
    def outcome(self) -> Outcome | None:
        return Outcome(self.seat.outcome) if self.seat.outcome else None

    @property
    def ending(self) -> EndDetail | EndReason | None:
        if self.match.end_detail:
            return EndDetail(self.match.end_detail)
        return EndReason(self.match.end_reason) if self.match.end_reason else None


def rated_entry_or_404(game: str) -> Entry:
    if game not in rated_entries():
        raise Http404
    return rated_entries()[game]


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
        Standing(entry, played.get(game) or Rating(user=player, game=game), ranks.get(game))
        for game, entry in rated_entries().items()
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


def as_played(page: Iterable[tuple[str, int]]) -> list[Played]:
    """Load a page of seats from their matches and indexes, so that no skipped row is joined."""
    own = dict(page)
    tables: dict[str, list[Seat]] = {match_id: [] for match_id in own}
    seats = Seat.objects.filter(match__in=list(own)).select_related("match", "user")
    for seat in seats.only(*_SHOWN).order_by("index"):
        tables[seat.match_id].append(seat)
        seat.match.seat_list = tables[seat.match_id]
    voids = RatingChange.objects.filter(kind=RatingChange.Kind.VOID, match_id__in=list(own))
    voided = set(voids.values_list("match_id", flat=True))
    return [Played(table[own[key]], key in voided) for key, table in tables.items() if table]
