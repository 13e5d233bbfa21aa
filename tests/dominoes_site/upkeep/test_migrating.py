"""A backup before each migration, through the real commands."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.dominoes_site.deployment.commands import dominoes, python, succeeded, the_one_line
from tests.support.site import Site

pytestmark = pytest.mark.slow


def has_upkeep_tables(file):
    with closing(sqlite3.connect(file)) as database:
        return bool(
            database.execute("SELECT 1 FROM sqlite_master WHERE name LIKE 'upk%'").fetchall()
        )


@pytest.fixture(scope="module")
def outdated(tmp_path_factory):
    home = tmp_path_factory.mktemp("outdated")
    succeeded(dominoes("migrate", DOMINOES_HOME=home))
    assert not (home / "backups").exists()
    succeeded(python("-m", "django", "migrate", "upkeep", "zero", DOMINOES_HOME=home))
    [backup] = home.glob("backups/*-migration-*.backup")
    assert has_upkeep_tables(backup)
    return home / "dominoes.sqlite3"


def test_serve_backs_up_once_before_it_migrates(outdated, tmp_path):
    shutil.copy(outdated, tmp_path)
    with Site(DOMINOES_HOME=tmp_path):
        [backup] = tmp_path.glob("backups/*-migration-*.backup")
        succeeded(dominoes("migrate", DOMINOES_HOME=tmp_path))
    assert list(tmp_path.glob("backups/*-migration-*.backup")) == [backup]
    assert has_upkeep_tables(tmp_path / outdated.name)
    assert not has_upkeep_tables(backup)


def test_nothing_is_migrated_that_could_not_be_backed_up(outdated, tmp_path):
    shutil.copy(outdated, tmp_path)
    (tmp_path / "backups").write_text("in the way")
    line = the_one_line(dominoes("serve", "--port=0", DOMINOES_HOME=tmp_path))
    assert line.startswith("Dominoes cannot start: The database was not migrated")
    assert not has_upkeep_tables(tmp_path / outdated.name)
