"""The database that d1450d2 made, by way of `make_database.py`."""

import json
from pathlib import Path

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

RELEASED = json.loads(Path(__file__).with_name("database.json").read_text())


def rows_of(label):
    columns, *rows = RELEASED["tables"][label]
    return [dict(zip(columns, row, strict=True)) for row in rows]


def load_released_database():
    """Build the released schema in an empty database, and put the released rows into it."""
    state = MigrationExecutor(connection).migrate(list(map(tuple, RELEASED["migrations"])))
    models = {label: state.apps.get_model(label) for label in RELEASED["tables"]}
    with transaction.atomic(), connection.cursor() as cursor:
        for label, model in models.items():
            model.objects.bulk_create(model(**row) for row in rows_of(label))
        for statement in connection.ops.sequence_reset_sql(no_style(), models.values()):
            cursor.execute(statement)
