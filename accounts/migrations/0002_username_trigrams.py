import logging

from django.db import DatabaseError, migrations, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

logger = logging.getLogger(__name__)


def add_index(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """Lets PostgreSQL find part of a username without reading every one. Search works without."""
    if editor.connection.vendor != "postgresql":
        return
    try:
        with transaction.atomic(editor.connection.alias):
            editor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            editor.execute(
                "CREATE INDEX username_trigrams ON accounts_user"
                " USING gin (upper(username) gin_trgm_ops)"
            )
    except DatabaseError as error:
        logger.warning("Searching for players will be slower without pg_trgm: %s", error)


def drop_index(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute("DROP INDEX IF EXISTS username_trigrams")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [migrations.RunPython(add_index, drop_index)]
