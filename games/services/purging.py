from datetime import datetime

from django.db.models import Exists, OuterRef, Q

from games.models import Kind, Match, Seat

BATCH = 500


def purge_matches(cutoff: datetime) -> None:
    """Delete guests' matches untouched since `cutoff`. A match with an account in it stays."""
    seats = Seat.objects.filter(match=OuterRef("pk"))
    old = Match.objects.filter(
        Q(kind=Kind.PRACTICE) | Q(ended_at__isnull=False),
        ~Exists(seats.filter(user__is_guest=False)),
        seats__user__is_guest=True,
        changed_at__lt=cutoff,
    )
    while batch := list(old.values_list("pk", flat=True)[:BATCH]):
        Match.objects.filter(pk__in=batch).delete()
