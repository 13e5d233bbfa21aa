"""The limit on rated matches between two accounts that chose each other."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils.translation import gettext_lazy as _

from games.models import Match, Phase

MOST_A_DAY = 5

LIMIT_NOTICE = _(
    "The two of you have had five rated matches from challenges within a day, which is the most "
    "allowed. You can still play unrated."
)


def left_for(user_ids: Collection[int], now: datetime) -> int:
    """A match that was aborted moved no rating, and does not count."""
    one, other = user_ids
    recent = Match.objects.filter(from_challenge=True, created_at__gt=now - timedelta(days=1))
    theirs = recent.filter(seats__user=one).filter(seats__user=other)
    return max(0, MOST_A_DAY - theirs.exclude(phase=Phase.ABORTED).count())
