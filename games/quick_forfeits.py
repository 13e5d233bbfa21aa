"""Quick forfeits, which are how two accounts would hand each other trophies."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import EndReason

FORFEITS = (EndReason.RESIGNED, EndReason.LEFT, EndReason.TIMEOUTS)
QUICK = timedelta(minutes=2)
#: Picks out the seats of such matches.
IN_A_QUICK_FORFEIT = Q(
    match__rated=True,
    match__end_reason__in=FORFEITS,
    match__ended_at__lte=F("match__created_at") + QUICK,
)
#: This many within a day keep a pair from rated play against each other, for a day.
TOO_MANY = 5
DAY = timedelta(days=1)
#: No older forfeit can count towards a bar.
LOOK_BACK = 2 * DAY

BAR_NOTICE = _(
    "Five rated matches between you were forfeited early, so for a day you can’t play each other "
    "for a rating. A private table is still open to you."
)


def barred_opponents(player: User, now: datetime) -> set[int]:
    """The ids of those with whom this player may not start a rated match."""
    recent = player.seats.filter(IN_A_QUICK_FORFEIT, match__ended_at__gt=now - LOOK_BACK)
    met = recent.order_by("match__ended_at")
    endings: dict[int, list[datetime]] = defaultdict(list)
    own = ("index", "outcome", "match__ended_by", "match__ended_at")
    theirs = ("match__seats__user", "match__seats__index", "match__seats__outcome")
    for seat, outcome, leaver, ended_at, other, their_seat, their_outcome in met.values_list(
        *own, *theirs
    ):
        # A partner's forfeit is not held against a player.
        if leaver in (seat, their_seat) and outcome != their_outcome:
            endings[other].append(ended_at)
    return {
        other
        for other, times in endings.items()
        for first, last in zip(times, times[TOO_MANY - 1 :], strict=False)
        if last - first <= DAY and now < last + DAY
    }
