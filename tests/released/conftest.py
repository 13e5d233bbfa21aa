import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor


@pytest.fixture(scope="class")
def upgraded_database(request, django_db_setup, django_db_blocker, tmp_path_factory):
    """In place of the test database: that of the class's `release`, migrated to the present."""
    usual = connection.settings_dict["NAME"]
    on_postgres = connection.vendor == "postgresql"

    def switch_to(name):
        with django_db_blocker.unblock():
            connection.close()
            if on_postgres:
                connection.close_pool()
        connection.settings_dict["NAME"] = name
        ContentType.objects.clear_cache()

    folder = tmp_path_factory.mktemp("released")
    request.addfinalizer(lambda: switch_to(usual))  # noqa: PT021 (also if a migration fails)
    with django_db_blocker.unblock():
        if on_postgres:
            connection.cursor().execute(f"CREATE DATABASE {folder.name}")
        switch_to(folder.name if on_postgres else str(folder / "released.sqlite3"))
        load(request.cls.release)
        call_command("migrate", verbosity=0)


def load(release):
    """Build the release's schema, and put its rows into it."""
    state = MigrationExecutor(connection).migrate(list(map(tuple, release["migrations"])))
    tables = {state.apps.get_model(label): rows for label, rows in release["tables"].items()}
    with transaction.atomic(), connection.cursor() as cursor:
        for model, (columns, *rows) in tables.items():
            model.objects.bulk_create(model(**dict(zip(columns, row, strict=True))) for row in rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
