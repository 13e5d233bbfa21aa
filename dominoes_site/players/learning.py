"""What only its owner sees of a profile: how they fare against computers, and their accuracy."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from games.bots import LEVELS
from games.catalogue import CATALOGUE
from games.catalogue.entry import Entry
from games.catalogue.seatings import Seating
from games.history.replays import has_replay
from games.models import EndReason, Kind, Phase, Seat, SeatReview
from ratings.models import Outcome

CHARTED_REVIEWS = 100


class Tally(NamedTuple):
    won: int
    played: int


class Practised(NamedTuple):
    entry: Entry
    seating: Seating
    #: One for each level.
    tallies: list[Tally]


@dataclass(frozen=True)
class Details:
    #: Each side's, the player's first. Empty for a game with no score.
    scores: list[int]
    #: None until the match is reviewed, and if the player never had a choice.
    accuracy: float | None
    may_be_reviewed: bool


def practice_record(player: User) -> list[Practised]:
    """A win among four is not a win at a table of two, so each seating has a row of its own."""
    computers = Seat.objects.filter(match=OuterRef("match"), user=None)
    # Resigning at a table of more than two aborts the match. Here, as on the device, it is a loss.
    gave_up = Q(match__end_reason=EndReason.RESIGNED, match__version__gt=0)
    counted = player.seats.filter(
        Q(match__phase=Phase.FINISHED) | gave_up, match__kind=Kind.PRACTICE
    )
    rows = (
        counted.annotate(against=Subquery(computers.values("level")[:1]))
        .values_list("match__game", "match__options", "against", "outcome")
        .annotate(count=Count("pk"))
    )
    won: Counter[tuple[str, Seating, str]] = Counter()
    played: Counter[tuple[str, Seating, str]] = Counter()
    for game, options, level, outcome, count in rows:
        key = (game, Seating.of(CATALOGUE[game].rules.with_options(options)), level)
        played[key] += count
        won[key] += count * (outcome == Outcome.WIN)
    record = []
    for game, entry in CATALOGUE.items():
        for seating in entry.seatings:
            keys = [(game, seating, level) for level in LEVELS]
            if any(played[key] for key in keys):
                record.append(Practised(entry, seating, [Tally(won[k], played[k]) for k in keys]))
    return record


def details_of(player: User, match_ids: Iterable[str]) -> dict[str, Details]:
    seats = player.seats.filter(match__in=match_ids)
    reviewed = dict(_done(seats).values_list("match", "review__result__accuracy"))
    return {
        seat.match_id: Details(
            seat.side_scores if seat.match.rules.goals and seat.match.is_dealt else [],
            reviewed.get(seat.match_id),
            seat.match_id not in reviewed and seat.may_be_reviewed and has_replay(seat.match),
        )
        for seat in seats.select_related("match")
    }


def accuracies_of(player: User) -> list[tuple[float, datetime]]:
    """Of their latest reviewed matches, oldest first."""
    latest = _done(player.seats.order_by("-id"))[:CHARTED_REVIEWS]
    rows = latest.values_list("review__result__accuracy", "match__created_at")
    return [(accuracy, when) for accuracy, when in reversed(list(rows)) if accuracy is not None]


def _done(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.filter(review__status=SeatReview.Status.DONE, hidden_through=0)
