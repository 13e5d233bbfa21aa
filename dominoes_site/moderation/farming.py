"""Pairs of players of whom one keeps handing the other quick wins."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, F, Max, OuterRef, Sum

from accounts.models import User
from games.models import EndReason, Seat
from ratings.models import Outcome, RatingChange

WINDOW = timedelta(days=30)
QUICK = timedelta(minutes=2)
#: A pair is listed from this many forfeits, if they are also this many times those the other way.
MANY = 3
FORFEITS = (EndReason.RESIGNED, EndReason.LEFT, EndReason.TIMEOUTS)


class Pair(NamedTuple):
    winner: User
    loser: User
    forfeits: int
    other_way: int
    elo_gained: int
    latest: datetime


def suspect_pairs(now: datetime) -> list[Pair]:
    """Worst first. Voided matches don't count, so a pair that has been dealt with drops off."""
    voids = RatingChange.objects.filter(match_id=OuterRef("match"), kind=RatingChange.Kind.VOID)
    wins = Seat.objects.filter(
        ~Exists(voids),
        outcome=Outcome.WIN,
        match__rated=True,
        match__end_reason__in=FORFEITS,
        match__ended_at__gte=now - WINDOW,
        match__ended_at__lte=F("match__created_at") + QUICK,
        match__seats__outcome=Outcome.LOSS,
    )
    rows = wins.values_list("user", "match__seats__user").annotate(
        forfeits=Count("pk"), elo_gained=Sum("elo_change"), latest=Max("match__ended_at")
    )
    counts = {(winner, loser): forfeits for winner, loser, forfeits, *_ in rows}
    suspects = [
        (winner, loser, forfeits, other_way, elo_gained, latest)
        for winner, loser, forfeits, elo_gained, latest in rows
        if forfeits >= MANY * max(other_way := counts.get((loser, winner), 0), 1)
    ]
    users = User.objects.in_bulk({pk for suspect in suspects for pk in suspect[:2]})
    pairs = (Pair(users[winner], users[loser], *figures) for winner, loser, *figures in suspects)
    return sorted(pairs, key=lambda pair: (pair.forfeits, pair.latest), reverse=True)
