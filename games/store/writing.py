"""A compare-and-swap on a match, and the writes to other rows that stand or fall with it."""

import json
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from games.models import Connection, Match, Round, Seat


class ConflictError(Exception):
    """The match was changed by someone else since it was read."""


_CHANGING = tuple(
    field.attname for field in Match._meta.concrete_fields if field.name not in {"id", "options"}
)
_read_changing = attrgetter(*_CHANGING)
#: The clock also writes this by itself, with no new revision, so what was read may be out of date.
_ALWAYS_WRITTEN = "due_at"
#: A staged insert never learns its serial id, so rows are found by these.
_KEYS: dict[type[Model], tuple[str, ...]] = {
    Seat: ("match_id", "index"),
    Round: ("match_id", "number"),
    Connection: ("id",),
}


def note_as_stored(match: Match) -> None:
    match.as_stored = _read_changing(match)


def stage_insert(match: Match, row: Model) -> None:
    """Have the next `save` of the match insert this row."""
    match.staged[id(row)] = ("insert", row, _inserted_fields(type(row)))


def stage_update(match: Match, row: Seat | Round, names: Iterable[str]) -> None:
    verb, _, earlier = match.staged.get(id(row), ("update", row, ()))
    match.staged[id(row)] = (verb, row, tuple(dict.fromkeys((*earlier, *names))))


def stage_delete(match: Match, row: Connection) -> None:
    match.staged[id(row)] = ("delete", row, ())


def save(match: Match) -> None:
    """Write the match and all that is staged on it, or nothing if another write came first."""
    match.revision += 1
    changed = _changed_fields(match)
    swap = _swap(changed), [*_values(match, changed), match.id, match.revision - 1]
    followers = [
        (_follower(verb, type(row), names), _values(row, names + _key(verb, type(row))))
        for verb, row, names in match.staged.values()
    ]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            steps = "".join(f", step{at} AS ({sql})" for at, (sql, _) in enumerate(followers))
            values = [value for _, each in (swap, *followers) for value in each]
            cursor.execute(
                f"WITH swapped AS ({swap[0]} RETURNING id){steps} SELECT 1 FROM swapped", values
            )
            was_current = cursor.rowcount == 1
        else:
            # SQLite can't write inside a WITH.
            with transaction.atomic():
                cursor.execute(*swap)
                was_current = cursor.rowcount == 1
                for sql, values in followers if was_current else ():
                    cursor.execute(f"WITH swapped AS (SELECT 1) {sql}", values)
    if not was_current:
        raise ConflictError
    match.staged.clear()
    note_as_stored(match)


def _changed_fields(match: Match) -> tuple[str, ...]:
    if match.as_stored is None:
        return _CHANGING
    both = zip(_CHANGING, match.as_stored, _read_changing(match), strict=True)
    return tuple(name for name, old, new in both if old != new or name == _ALWAYS_WRITTEN)


def _values(row: Model, names: tuple[str, ...]) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    values = []
    for name in names:
        value = getattr(row, name)
        if isinstance(value, datetime):
            value = adapt(value)
        elif isinstance(value, dict | list):
            value = json.dumps(value)
        values.append(value)
    return values


def _key(verb: str, model: type[Model]) -> tuple[str, ...]:
    return () if verb == "insert" else _KEYS[model]


@cache
def _inserted_fields(model: type[Model]) -> tuple[str, ...]:
    meta = model._meta
    return tuple(field.attname for field in meta.concrete_fields if field is not meta.auto_field)


@cache
def _swap(names: tuple[str, ...]) -> str:
    return f"UPDATE games_match SET {_equations(names, ', ')} WHERE id = %s AND revision = %s"


@cache
def _follower(verb: str, model: type[Model], names: tuple[str, ...]) -> str:
    """A statement that does nothing unless `swapped` has a row."""
    table = model._meta.db_table
    if verb == "insert":
        columns, slots = ", ".join(f'"{name}"' for name in names), ", ".join(["%s"] * len(names))
        return f"INSERT INTO {table} ({columns}) SELECT {slots} FROM swapped"
    where = f"WHERE {_equations(_KEYS[model], ' AND ')} AND EXISTS (SELECT 1 FROM swapped)"
    if verb == "delete":
        return f"DELETE FROM {table} {where}"
    return f"UPDATE {table} SET {_equations(names, ', ')} {where}"


def _equations(names: tuple[str, ...], separator: str) -> str:
    return separator.join(f'"{name}" = %s' for name in names)
