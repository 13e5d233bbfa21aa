"""A player with very many finished matches."""

from datetime import timedelta

from django.db import connection, transaction

from games.models import Match, Round, Seat, StoredMove, new_id


@transaction.atomic
def copy_match(match, times):
    """Store a match again so many times, with the same players. The copies move no rating."""
    copy = Match.objects.get(pk=match.pk)
    statements = [_copying(model) for model in (Seat, Round, StoredMove)]
    with connection.cursor() as cursor:
        for _ in range(times):
            copy.pk = new_id()
            copy.created_at += timedelta(seconds=1)
            copy.ended_at += timedelta(seconds=1)
            copy.save(force_insert=True)
            for statement in statements:
                cursor.execute(statement, [copy.pk, match.pk])


def _copying(model):
    fields = (field for field in model._meta.fields if field.name not in ("id", "match"))
    columns, table = ", ".join(f'"{field.column}"' for field in fields), model._meta.db_table
    rows = f"SELECT %s, {columns} FROM {table} WHERE match_id = %s"
    return f"INSERT INTO {table} (match_id, {columns}) {rows}"
