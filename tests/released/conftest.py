import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection

from tests.released.database import load_released_database


@pytest.fixture(scope="module")
def upgraded_database(django_db_setup, django_db_blocker, tmp_path_factory):
    """In place of the test database for a module: the released one, migrated to the present."""
    usual = connection.settings_dict["NAME"]
    on_postgres = connection.vendor == "postgresql"

    def switch_to(name):
        connection.close()
        if on_postgres:
            connection.close_pool()
        connection.settings_dict["NAME"] = name

    with django_db_blocker.unblock():
        folder = tmp_path_factory.mktemp("released")
        if on_postgres:
            connection.cursor().execute(f"CREATE DATABASE {folder.name}")
        switch_to(folder.name if on_postgres else str(folder / "released.sqlite3"))
    try:
        with django_db_blocker.unblock():
            ContentType.objects.clear_cache()
            load_released_database()
            call_command("migrate", verbosity=0)
        yield
    finally:
        with django_db_blocker.unblock():
            switch_to(usual)
            ContentType.objects.clear_cache()
