"""The reads that every match makes."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db import connection
from django.db.models.expressions import Col

from accounts.models import User
from games.models import Match, Seat
from games.store.writing import note_as_stored

_FIELDS = [
    *Match._meta.concrete_fields,
    *Seat._meta.concrete_fields,
    *(
        field
        for field in User._meta.concrete_fields
        if field.name in {"id", "username", "is_active", "is_guest", "guest_name"}
    ),
]
_MATCH, _SEAT, _USER = (
    [field.attname for field in _FIELDS if field.model is model] for model in (Match, Seat, User)
)


def _columns(alias: str, names: Sequence[str]) -> str:
    return ", ".join(f'{alias}."{name}"' for name in names)


_LOAD = f"""
    SELECT {_columns("m", _MATCH)}, {_columns("s", _SEAT)}, {_columns("u", _USER)}
    FROM games_match m
    JOIN games_seat s ON s.match_id = m.id
    LEFT JOIN accounts_user u ON u.id = s.user_id
    WHERE m.id = %s ORDER BY s."index"
"""
_FLAGGED = """
    SELECT 1 FROM accounts_user u WHERE u.id IN ({ids}) AND (
        NOT u.is_active OR u.banned_at IS NOT NULL
        OR EXISTS (SELECT 1 FROM accounts_block WHERE blocker_id = u.id AND blocked_id IN ({ids}))
        OR EXISTS (
            SELECT 1 FROM games_seat s JOIN games_match m ON m.id = s.match_id
            WHERE s.user_id = u.id AND m.ended_at > %s
            AND (s.no_show_at IS NOT NULL OR (m.rated AND m.ended_by IS NOT NULL))
        )
    )
"""


def load(match_id: str) -> Match:
    """A match with its seats and their players' names."""
    with connection.cursor() as cursor:
        cursor.execute(_LOAD, [match_id])
        rows = cursor.fetchall()
    if not rows:
        raise Match.DoesNotExist(match_id)
    rows = [_converted(row) for row in rows]
    seat_from, user_from = len(_MATCH), len(_MATCH) + len(_SEAT)
    match = Match.from_db(connection.alias, _MATCH, rows[0][:seat_from])
    match.seat_list = []
    for row in rows:
        seat = Seat.from_db(connection.alias, _SEAT, row[seat_from:user_from])
        seat.match = match
        if seat.user_id:
            seat.user = User.from_db(connection.alias, _USER, row[user_from:])
        match.seat_list.append(seat)
    note_as_stored(match)
    return match


def lock(match_id: str) -> Match:
    """As `load`, and holds the match until the transaction ends."""
    # In a statement of its own: a join would keep the seats as they were before the wait.
    if connection.features.has_select_for_update:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM games_match WHERE id = %s FOR NO KEY UPDATE", [match_id])
    return load(match_id)


def is_anyone_flagged(user_ids: Sequence[int], since: datetime) -> bool:
    """Whether there is any sign that these people may not be allowed to meet.

    The signs are a closed account, a ban, a block among them, and a no-show or rated forfeit since.
    """
    sql = _FLAGGED.format(ids=", ".join(["%s"] * len(user_ids)))
    with connection.cursor() as cursor:
        cursor.execute(sql, [*user_ids, *user_ids, connection.ops.adapt_datetimefield_value(since)])
        return cursor.fetchone() is not None


def _converted(row: Sequence[Any]) -> list[Any]:
    """As the ORM would give it: JSON parsed, and SQLite's times in UTC."""
    values = list(row)
    for index, column, convert in _converters():
        values[index] = convert(values[index], column, connection)
    return values


@cache
def _converters() -> list[tuple[int, Col, Callable[..., Any]]]:
    columns = [field.get_col(field.model._meta.db_table) for field in _FIELDS]
    return [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
