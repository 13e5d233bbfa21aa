"""Pairs of players who may be handing each other wins.

Two players are opponents when one won a match that the other lost, which partners never are.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet

from accounts.models import User
from games.catalogue import CATALOGUE
from games.catalogue.entry import Entry
from games.models import Match, Seat
from games.quick_forfeits import IN_A_QUICK_FORFEIT
from ratings.models import Outcome, Rating, RatingChange

WINDOW = timedelta(days=30)
#: A pair is listed from this many quick forfeits, by either of them.
MANY_FORFEITS = 3
#: Or from this many wins over one opponent in a game, if they are most of the winner's wins in it.
MANY_WINS = 5


class Debt(NamedTuple):
    """Of a player's `wins` in a game, and so of the trophies won, `owed` came from one opponent."""

    player: User
    entry: Entry
    owed: int
    wins: int


@dataclass
class Pair:
    players: tuple[User, User]
    latest: datetime
    #: How many quick forfeits each made. Empty if they are too few to list the pair.
    forfeits: dict[User, int] = field(default_factory=dict)
    debts: list[Debt] = field(default_factory=list)

    @property
    def suspect_matches(self) -> int:
        return max(sum(self.forfeits.values()), sum(debt.owed for debt in self.debts))


def suspect_pairs(now: datetime) -> list[Pair]:
    """Worst first. Voided matches don't count, so a pair that has been dealt with drops off."""
    forfeits, debts = _many_forfeits(now - WINDOW), _debts(now - WINDOW)
    users = User.objects.in_bulk({pk for row in (*forfeits, *debts) for pk in row[:2]})
    pairs: dict[tuple[int, int], Pair] = {}

    def pair_of(winner: int, loser: int, latest: datetime) -> Pair:
        older, newer = sorted((winner, loser))
        pair = pairs.setdefault((older, newer), Pair((users[older], users[newer]), latest))
        pair.latest = max(pair.latest, latest)
        return pair

    for winner, loser, count, latest in forfeits:
        pair_of(winner, loser, latest).forfeits[users[loser]] = count
    for winner, loser, game, owed, latest, wins in debts:
        pair_of(winner, loser, latest).debts.append(
            Debt(users[winner], CATALOGUE[game], owed, wins)
        )
    return sorted(pairs.values(), key=lambda p: (p.suspect_matches, p.latest), reverse=True)


def matches_between(one: User, other: User, only_quick_forfeits: bool = False) -> QuerySet[Match]:
    """The rated matches, not yet voided, that one of the two won and the other lost."""
    wins = _quick_forfeits() if only_quick_forfeits else standing_wins()
    theirs = wins.filter(Q(user=one, loser=other.pk) | Q(user=other, loser=one.pk))
    return Match.objects.filter(pk__in=theirs.values("match"))


def _many_forfeits(since: datetime) -> list[tuple[int, int, int, datetime]]:
    recent = _quick_forfeits().filter(match__ended_at__gte=since)
    rows = recent.values_list("user", "loser").annotate(Count("pk"), Max("match__ended_at"))
    counts = {(winner, loser): count for winner, loser, count, _latest in rows}
    return [
        (winner, loser, count, latest)
        for winner, loser, count, latest in rows
        if count + counts.get((loser, winner), 0) >= MANY_FORFEITS
    ]


def _debts(since: datetime) -> list[tuple[int, int, str, int, datetime, int]]:
    """Counted over all time, as trophies are, where the latest such win is recent."""
    rows = list(
        standing_wins()
        .values_list("user", "loser", "match__game")
        .annotate(owed=Count("pk"), latest=Max("match__ended_at"))
        .filter(owed__gte=MANY_WINS, latest__gte=since)
        .order_by("user", "match__game")
    )
    ratings = Rating.objects.filter(user__in={winner for winner, *_ in rows})
    wins = {
        (user, game): count for user, game, count in ratings.values_list("user", "game", "wins")
    }
    return [
        (winner, loser, game, owed, latest, wins[winner, game])
        for winner, loser, game, owed, latest in rows
        if 2 * owed > wins[winner, game]
    ]


def standing_wins() -> QuerySet[Any]:
    """A row for each winner and each `loser` of every rated result that stands."""
    voids = RatingChange.objects.filter(match_id=OuterRef("match"), kind=RatingChange.Kind.VOID)
    return Seat.objects.filter(
        ~Exists(voids), outcome=Outcome.WIN, match__rated=True, match__seats__outcome=Outcome.LOSS
    ).annotate(loser=F("match__seats__user"), losing_seat=F("match__seats__index"))


def _quick_forfeits() -> QuerySet[Any]:
    """The `loser` is the one who forfeited, and not their partner."""
    return standing_wins().filter(IN_A_QUICK_FORFEIT, losing_seat=F("match__ended_by"))
