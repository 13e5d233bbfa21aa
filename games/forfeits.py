"""Quick forfeits, which are how two accounts would hand each other trophies."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import EndReason, Seat

FORFEITS = (EndReason.RESIGNED, EndReason.LEFT, EndReason.TIMEOUTS)
QUICK = timedelta(minutes=2)
#: This many within a day keep a pair from rated play against each other, for a day.
TOO_MANY = 5
DAY = timedelta(days=1)

_OTHER = {f"other_{name}": F(f"match__seats__{name}") for name in ("user", "index", "outcome")}

BAR_NOTICE = _(
    "Five rated matches between you were forfeited early, so for a day you can’t play each other "
    "for a rating. A private table is still open to you."
)


def barred_opponents(player: User, now: datetime) -> set[int]:
    """The ids of those with whom this player may not start a rated match."""
    met = Seat.objects.filter(
        user=player,
        match__rated=True,
        match__end_reason__in=FORFEITS,
        match__ended_at__gt=now - 2 * DAY,
        match__ended_at__lte=F("match__created_at") + QUICK,
    ).order_by("match__ended_at")
    endings: dict[int, list[datetime]] = defaultdict(list)
    for row in met.values("index", "outcome", "match__ended_by", "match__ended_at", **_OTHER):
        # A partner's forfeit is not held against a player.
        is_theirs = row["match__ended_by"] in (row["index"], row["other_index"])
        if is_theirs and row["outcome"] != row["other_outcome"]:
            endings[row["other_user"]].append(row["match__ended_at"])
    return {
        other
        for other, times in endings.items()
        for first, last in zip(times, times[TOO_MANY - 1 :], strict=False)
        if last - first <= DAY and now < last + DAY
    }
