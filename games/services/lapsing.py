"""Matches that nobody comes back to: a private one is aborted, and one of guests is deleted."""

from collections.abc import Callable
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.models import NOTICE, EndReason, Kind, Match, Seat
from games.services import endings
from games.services.changes import changing

BATCH = 500


def warn_of_lapsing(
    unused_since: datetime, now: datetime, tell: Callable[[Match, datetime], None]
) -> None:
    """Mark the matches that will lapse. `tell` gets each one that would be aborted."""
    idle = _waiting().filter(wait_began_at__lt=unused_since)
    for match_id in idle.exclude(warned_at__gt=F("wait_began_at")).values_list("pk", flat=True):
        with changing(match_id, now) as match:
            if match.is_live and match.wait_began_at < unused_since and not match.lapses_at:
                match.warned_at = now
                tell(match, now + NOTICE)
    old = _of_guests().filter(changed_at__lt=unused_since)
    old.exclude(warned_at__gt=F("changed_at")).update(warned_at=now)


def let_matches_lapse(warned_before: datetime, now: datetime) -> None:
    idle = _waiting().filter(warned_at__lt=warned_before, warned_at__gt=F("wait_began_at"))
    for match_id in idle.values_list("pk", flat=True):
        with changing(match_id, now) as match:
            if match.is_live and match.lapses_at:
                endings.abort(match, EndReason.IDLE, now)
    old = _of_guests().filter(warned_at__lt=warned_before, warned_at__gt=F("changed_at"))
    while batch := list(old.values_list("pk", flat=True)[:BATCH]):
        Match.objects.filter(pk__in=batch).delete()


def _waiting() -> QuerySet[Match]:
    return Match.objects.filter(kind=Kind.PRIVATE, ended_at=None)


def _of_guests() -> QuerySet[Match]:
    """A match with an account in it is never deleted."""
    seats = Seat.objects.filter(match=OuterRef("pk"))
    return Match.objects.filter(
        Q(kind=Kind.PRACTICE) | Q(ended_at__isnull=False),
        ~Exists(seats.filter(user__is_guest=False)),
        seats__user__is_guest=True,
    )
