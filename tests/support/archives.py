"""A player with very many finished matches."""

from datetime import timedelta

from django.db import transaction

from games.models import Match, Round, Seat, StoredMove, new_id


@transaction.atomic
def copy_match(match, times):
    """Store a match again so many times, with the same players. The copies move no rating."""
    parts = {model: list(model.objects.filter(match=match)) for model in (Seat, Round, StoredMove)}
    original = Match.objects.get(pk=match.pk)
    for _ in range(times):
        original.pk = new_id()
        original.created_at += timedelta(seconds=1)
        original.ended_at += timedelta(seconds=1)
        original.save(force_insert=True)
        for model, rows in parts.items():
            for row in rows:
                row.pk, row.match_id = None, original.pk
            model.objects.bulk_create(rows)
