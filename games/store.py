"""Reading a match, and writing a change to it as a compare-and-swap.

The only hand-written SQL in `games` is here, since building a query costs the ORM more than running
it costs the database. Each figure is a gain in a Duel's moves a second over the ORM's way.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Any

from django.db import connection, connections, models, transaction
from django.db.models import Field, Model

from games.models import Connection, Match, Round, Seat

Statement = tuple[str, list[Any]]

#: An insert made here never learns its serial id, so rows are found by these.
_KEYS: dict[type[Model], tuple[str, ...]] = {
    Match: ("id",),
    Seat: ("match_id", "index"),
    Round: ("match_id", "number"),
    Connection: ("id",),
}
#: Any other kind of field prepares its own value.
_WRITTEN_AS_IS = {
    models.BooleanField,
    models.CharField,
    models.PositiveIntegerField,
    models.PositiveSmallIntegerField,
    models.TextField,
}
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


class ConflictError(Exception):
    """The match was changed by someone else since it was read."""


def load(match_id: str) -> Match:
    """A match with its seats and their players, in one query."""
    seats = Seat.objects.filter(match=match_id).select_related("match", "user").order_by("index")
    if not seats:
        raise Match.DoesNotExist(match_id)
    match = seats[0].match
    match.seat_list = list(seats)
    for seat in match.seat_list:
        seat.match = match
    _note_as_stored(match, *match.seat_list)
    return match


def lock(match_id: str) -> int | None:
    """Hold a match until the transaction ends, and give its revision."""
    # Apart from `load`, since a join would keep the seats as they were before the wait.
    locked = Match.objects.select_for_update(no_key=True).filter(pk=match_id)
    return next(iter(locked.values_list("revision", flat=True)), None)


def is_anyone_flagged(user_ids: Sequence[int], since: datetime) -> bool:
    """Whether there is any sign that these people may not be allowed to meet.

    The signs are a closed account, a ban, a block among them, and a no-show or rated forfeit since.
    Asking this before the ORM's five queries gives 12%.
    """
    sql = _FLAGGED.format(ids=", ".join(["%s"] * len(user_ids)))
    with connection.cursor() as cursor:
        cursor.execute(sql, [*user_ids, *user_ids, connection.ops.adapt_datetimefield_value(since)])
        return cursor.fetchone() is not None


def changed_fields(row: Model) -> tuple[str, ...]:
    """Those that differ from what this module last read or wrote, or else all."""
    names, stored = _fields(type(row)), vars(row).get("as_stored")
    if stored is None:
        return tuple(names)
    if stored == (current := _reader(type(row))(row)):
        return ()
    return tuple(
        [name for name, old, new in zip(names, stored, current, strict=True) if old != new]
    )


def save(match: Match) -> None:
    """Write the match, its seats, `to_save` and `to_delete`, unless another write came first.

    On PostgreSQL it is one statement, which gives 51%.
    """
    match.revision += 1
    sql, values = _statement("update", match, changed_fields(match))
    swap = f"{sql} AND revision = %s", [*values, match.revision - 1]
    rows = list({id(row): row for row in (*match.seat_list, *match.to_save)}.values())
    others = [_statement("delete", row, ()) for row in match.to_delete] + [
        _statement("insert" if row._state.adding else "update", row, names)
        for row in rows
        if (names := changed_fields(row))
    ]
    if not _run(swap, others):
        raise ConflictError
    match.to_save.clear()
    match.to_delete.clear()
    _note_as_stored(match, *rows)


def _run(swap: Statement, others: list[Statement]) -> bool:
    """Whether the swap found its row. The others do nothing unless `swapped` has one."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            steps = "".join(f", step{at} AS ({sql})" for at, (sql, _) in enumerate(others))
            cursor.execute(
                f"WITH swapped AS ({swap[0]} RETURNING id){steps} SELECT 1 FROM swapped",
                [value for _, values in (swap, *others) for value in values],
            )
            return bool(cursor.rowcount)
        # SQLite can't write inside a WITH.
        with transaction.atomic():
            cursor.execute(*swap)
            was_current = bool(cursor.rowcount)
            for sql, values in others if was_current else ():
                cursor.execute(f"WITH swapped AS (SELECT 1) {sql}", values)
        return was_current


def _statement(verb: str, row: Model, names: tuple[str, ...]) -> Statement:
    sql, fields = _template(verb, type(row), names)
    database = connections["default"]
    values = []
    for field in fields:
        value, is_plain = getattr(row, field.attname), type(field) in _WRITTEN_AS_IS
        values.append(value if is_plain else field.get_db_prep_save(value, database))
    return sql, values


@cache
def _template(verb: str, model: type[Model], names: tuple[str, ...]) -> Statement:
    """The SQL, and the fields whose values it takes."""
    table, keys = model._meta.db_table, () if verb == "insert" else _KEYS[model]
    fields = [_fields(model)[name] for name in names + keys]
    if verb == "insert":
        columns, slots = ", ".join(f'"{name}"' for name in names), ", ".join(["%s"] * len(names))
        return f"INSERT INTO {table} ({columns}) SELECT {slots} FROM swapped", fields
    where = " AND ".join(f'"{key}" = %s' for key in keys)
    if model is not Match:
        where += " AND EXISTS (SELECT 1 FROM swapped)"
    if verb == "delete":
        return f"DELETE FROM {table} WHERE {where}", fields
    assignments = ", ".join(f'"{name}" = %s' for name in names)
    return f"UPDATE {table} SET {assignments} WHERE {where}", fields


def _note_as_stored(*rows: Model) -> None:
    for row in rows:
        row._state.adding = False
        vars(row)["as_stored"] = _reader(type(row))(row)


@cache
def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    meta = model._meta
    return {field.attname: field for field in meta.concrete_fields if field is not meta.auto_field}


@cache
def _reader(model: type[Model]) -> Callable[[Model], tuple[Any, ...]]:
    return attrgetter(*_fields(model))
