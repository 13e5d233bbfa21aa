"""What `backup` and `restore` make of odd files, names and folders."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.dominoes_site.deployment.commands import dominoes, succeeded, the_one_line

SIGN_IN = "from accounts.sessions import SessionStore; SessionStore().create()"


def run(home, *arguments, key=""):
    return dominoes(*arguments, DOMINOES_HOME=home, SECRET_KEY=key, PYTHONIOENCODING="utf-8:strict")


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def key_in(home):
    return (home / "secret-key").read_text()


@pytest.fixture(scope="module")
def old_home(tmp_path_factory):
    """It has one session."""
    home = tmp_path_factory.mktemp("old")
    succeeded(run(home, "migrate"))
    succeeded(run(home, "shell", "-c", SIGN_IN))
    succeeded(run(home, "backup", home / "site.backup"))
    return home


@pytest.fixture
def backup(old_home, tmp_path):
    return shutil.copy(old_home / "site.backup", tmp_path / "site.backup")


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def test_a_database_that_migrate_made_is_private(old_home):
    assert (old_home / "dominoes.sqlite3").stat().st_mode & 0o077 == 0


def test_names_need_not_be_utf8(old_home, tmp_path):
    file, home = (tmp_path / os.fsdecode(name) for name in (b"caf\xe9 #1?%41", b"a\xf1o"))
    assert "caf\\xe9" in succeeded(run(old_home, "backup", file))
    assert "File exists" in the_one_line(run(old_home, "backup", file))
    assert "a\\xf1o" in succeeded(run(home, "restore", file))
    assert key_in(home) == key_in(old_home)


def test_a_backup_needs_a_site_and_a_place(old_home, home):
    assert "no database" in the_one_line(run(home, "backup", home / "file"))
    assert "No such file" in the_one_line(run(old_home, "backup", home / "nowhere" / "file"))
    assert os.listdir(home) == ["secret-key"]


def test_a_key_that_is_not_the_sites_is_pointed_out(old_home, backup, home, tmp_path):
    assert "SECRET_KEY" in run(old_home, "backup", tmp_path / "file", key="another").stderr
    assert "SECRET_KEY" in run(home, "restore", backup, key="another").stderr
    assert key_in(home) == key_in(old_home)


@pytest.mark.parametrize("has_key", [True, False])
def test_a_backup_of_the_first_release(old_home, home, tmp_path, has_key):
    execute(old_home / "dominoes.sqlite3", f"VACUUM INTO '{tmp_path / 'copy.sqlite3'}'")
    if has_key:
        home.mkdir()
        shutil.copy(old_home / "secret-key", home)
    restored = run(home, "restore", tmp_path / "copy.sqlite3")
    succeeded(restored)
    assert ("copy the old secret-key" in restored.stderr) != has_key
    assert (key_in(home) == key_in(old_home)) == has_key
    assert execute(home / "dominoes.sqlite3", "SELECT count(*) FROM django_session") == [(1,)]


def test_a_key_that_was_there_is_kept_and_an_empty_database_is_not(old_home, backup, home):
    succeeded(run(home, "showmigrations"))
    assert (home / "dominoes.sqlite3").exists()
    before = key_in(home)
    output = succeeded(run(home, "restore", backup))
    [kept] = home.glob("secret-key.*")
    assert (kept.read_text(), key_in(home), kept.name in output) == (before, key_in(old_home), True)


@pytest.mark.parametrize("name", ["dominoes.sqlite3", "dominoes.sqlite3-wal"])
def test_nothing_is_restored_over_a_database(backup, home, name):
    home.mkdir()
    shutil.copy(backup, home / name)
    (home / "secret-key").write_text("its own")
    assert "already has a database" in the_one_line(run(home, "restore", backup))
    assert ((home / name).read_bytes(), key_in(home)) == (backup.read_bytes(), "its own")


LATER = "INSERT INTO django_migrations VALUES (NULL, 'games', '9999_later', '2099-01-01')"
SPOILERS = {
    "missing": (os.remove, "no such file"),
    "empty": (lambda file: file.write_bytes(b""), "not a backup"),
    "text": (lambda file: file.write_text("Dear diary " * 100), "not a database"),
    "cut-short": (lambda file: os.truncate(file, file.stat().st_size // 2), "malformed"),
    "last-byte-lost": (lambda file: os.truncate(file, file.stat().st_size - 1), "damaged"),
    "another-database": (lambda file: execute(file, "DROP TABLE games_match"), "not a backup"),
    "later-release": (lambda file: execute(file, LATER), "later release"),
}


@pytest.mark.parametrize(("spoil", "why"), SPOILERS.values(), ids=SPOILERS)
def test_anything_else_is_refused_and_leaves_no_database(backup, home, spoil, why):
    spoil(backup)
    assert why in the_one_line(run(home, "restore", backup))
    assert os.listdir(home) == ["secret-key"]
