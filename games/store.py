"""Reading and writing a match in one statement each. This is the only hand-written SQL in `games`.

A move costs one read and one compare-and-swap, about half of what the ORM's lock, update and
insert do.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db import connection, transaction
from django.db.models.expressions import Col

from accounts.models import User
from games.models import Match, Seat, StoredMove


class ConflictError(Exception):
    """The match was changed by someone else since it was read."""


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
_FIXED = {
    "id",
    "game",
    "length",
    "options",
    "clocked",
    "turn_seconds",
    "host_seat",
    "created_at",
    "kind",
    "rated",
}
_CHANGING = [name for name in _MATCH if name not in _FIXED]
_MOVE = ["version", "round", "seat", "text", "by_computer", "played_at"]
_MOVE_SLOTS = ", ".join(["%s"] * len(_MOVE))


def _columns(alias: str, names: Sequence[str]) -> str:
    return ", ".join(f'{alias}."{name}"' for name in names)


def _assignments(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}" = %s' for name in names)


_LOAD = f"""
    SELECT {_columns("m", _MATCH)}, {_columns("s", _SEAT)}, {_columns("u", _USER)}
    FROM games_match m
    JOIN games_seat s ON s.match_id = m.id
    LEFT JOIN accounts_user u ON u.id = s.user_id
    WHERE m.id = %s ORDER BY s."index"
"""
_SWAP = f"""
    UPDATE games_match SET {_assignments(_CHANGING)}
    WHERE id = %s AND revision = %s
"""
_INSERT = f"INSERT INTO games_storedmove (match_id, {', '.join(_MOVE)})"
_SWAP_AND_INSERT = f"""
    WITH swapped AS ({_SWAP} RETURNING id) {_INSERT} SELECT id, {_MOVE_SLOTS} FROM swapped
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
    return match


def lock(match_id: str) -> Match:
    """As `load`, and holds the match until the transaction ends."""
    # In a statement of its own: a join would keep the seats as they were before the wait.
    if connection.features.has_select_for_update:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM games_match WHERE id = %s FOR NO KEY UPDATE", [match_id])
    return load(match_id)


def save(match: Match, move: StoredMove | None = None) -> None:
    """Write the match, and with it the move, unless another write came first."""
    match.revision += 1
    swap = [*_values(match, _CHANGING), match.id, match.revision - 1]
    if move is None:
        _write(_SWAP, swap)
    elif connection.vendor == "postgresql":
        _write(_SWAP_AND_INSERT, [*swap, *_values(move, _MOVE)])
    else:
        with transaction.atomic():
            _write(_SWAP, swap)
            _write(f"{_INSERT} VALUES (%s, {_MOVE_SLOTS})", [match.id, *_values(move, _MOVE)])


def save_seat(seat: Seat, names: Sequence[str]) -> None:
    """Write these fields of a seat, whose match must be locked."""
    _write(
        f"UPDATE games_seat SET {_assignments(names)} WHERE id = %s",
        [*_values(seat, names), seat.pk],
    )


def _write(sql: str, params: list[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        if cursor.rowcount != 1:
            raise ConflictError


def _values(row: Match | Seat | StoredMove, names: Sequence[str]) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    values = (getattr(row, name) for name in names)
    return [adapt(value) if isinstance(value, datetime) else value for value in values]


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
