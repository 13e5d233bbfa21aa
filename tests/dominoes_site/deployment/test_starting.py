"""Whatever can't work stops start-up, with one line each, which never holds a password."""

import errno
import json
import socket
from pathlib import Path
from unittest.mock import Mock

import pytest

from dominoes_site.config import environment, locations
from tests.dominoes_site.deployment.commands import dominoes, python, succeeded, the_one_line
from tests.support.faults import refusal_after
from tests.support.playouts import RULE_CASES
from tests.support.programs import ROOT, Redis, free_port

PASSWORD = "hunter2"
HTTPS = {
    "ALLOWED_HOSTS": "dominoes.test",
    "DOMINOES_PROXIES": "127.0.0.1",
}


def serve(home, *arguments, **variables):
    return the_one_line(dominoes("serve", "--port=0", *arguments, DOMINOES_HOME=home, **variables))


@pytest.fixture
def unwritable(tmp_path):
    """Beneath a file, where not even root can write."""
    (tmp_path / "file").touch()
    return tmp_path / "file" / "home"


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (environment.database, f"mysql://me:{PASSWORD}@127.0.0.1/dominoes"),
        (environment.database, f"postgres://me:{PASSWORD}@127.0.0.1:port/dominoes"),
        (environment.database, f"postgres://me:{PASSWORD}@127.0.0.1"),
        (environment.database, "sqlite://:memory:"),
        (environment.database, PASSWORD),
        (environment.redis_url, f"http://:{PASSWORD}@127.0.0.1"),
        (environment.redis_url, f"redis://:{PASSWORD}/x@127.0.0.1"),
        (environment.email, f"pigeon://me:{PASSWORD}@127.0.0.1"),
        (environment.email, f"smtp://me:{PASSWORD}@127.0.0.1:port"),
        (lambda name: environment.sender(name, "EMAIL_URL"), "the club"),
        (lambda name: environment.sender(name, "EMAIL_URL"), "club@example..org"),
        (environment.hosts, "https://dominoes.test"),
        (environment.hosts, "dominoes.test:8000"),
        (environment.origins, "push.example.org"),
        (environment.origins, "https://push.example.org/send"),
        (environment.networks, "proxy"),
        (environment.flag, "maybe"),
        (lambda name: environment.folder(name, ROOT), "~no-such-user/dominoes"),
    ],
)
def test_a_malformed_setting_is_named(monkeypatch, read, value):
    monkeypatch.setenv("THE_SETTING", value)
    refusal = refusal_after(read, "THE_SETTING")
    assert "THE_SETTING must" in refusal
    assert PASSWORD not in refusal


@pytest.mark.parametrize(
    ("given", "url", "sender"),
    [
        ("", "", "dominoes@localhost"),
        ("", "smtp+tls://apikey:secret@mail.test", "dominoes@localhost"),
        ("", "smtp+tls://club%40example.org:secret@mail.test", "club@example.org"),
        ("Peña <a@peña.test>", "smtp://b%40example.org:secret@mail.test", "Peña <a@peña.test>"),
    ],
)
def test_mail_is_from_the_mail_servers_user_by_default(monkeypatch, given, url, sender):
    monkeypatch.setenv("SENDER", given)
    monkeypatch.setenv("URL", url)
    assert environment.sender("SENDER", "URL") == sender


@pytest.mark.parametrize("missing", [*HTTPS, "SECRET_KEY"])
def test_https_names_what_it_lacks(monkeypatch, missing):
    for name, value in (HTTPS | {missing: ""}).items():
        monkeypatch.setenv(name, value)
    key = "short" if missing == "SECRET_KEY" else "long" * 20
    assert missing in refusal_after(environment.check_fit_for_https, key)


def test_everything_that_is_wrong_is_listed_at_once(tmp_path):
    wrong = {
        "DOMINOES_HTTPS": "true",
        "DOMINOES_DEBUG": "true",
        "SECRET_KEY": PASSWORD,
        "EMAIL_URL": f"pigeon://me:{PASSWORD}@127.0.0.1",
        "DOMINOES_LIMITS": "api=5,apy=5/m",
        "DATABASE_URL": f"postgres://me:{PASSWORD}@127.0.0.1:{free_port()}/db",
        "REDIS_URL": f"redis://:{PASSWORD}@127.0.0.1:{free_port()}",
    }
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = f"--port={taken.getsockname()[1]}"
        result = dominoes("serve", port, DOMINOES_HOME=tmp_path, **wrong)
    heading, *lines = result.stderr.splitlines()
    assert (result.returncode, heading) == (1, "Dominoes cannot start:")
    named = ["ALLOWED_HOSTS", "DOMINOES_PROXIES", "SECRET_KEY", "DOMINOES_DEBUG", "LIMITS must"]
    named += ["apy", "EMAIL_URL", "already in use", "DATABASE_URL", "REDIS_URL"]
    assert [sum(name in line for line in lines) for name in named] == [1] * len(lines)
    assert PASSWORD not in result.stderr


@pytest.mark.parametrize("command", [["serve", "--port=0"], ["migrate"]])
def test_a_malformed_database_url_does_not_fall_back_on_sqlite(tmp_path, command):
    result = dominoes(*command, DOMINOES_HOME=tmp_path, DATABASE_URL="nonsense")
    assert "DATABASE_URL must look like" in the_one_line(result)
    assert not list(tmp_path.iterdir())


def test_a_stored_key_that_is_empty_is_named(tmp_path):
    (tmp_path / "secret-key").touch()
    assert "secret-key) is empty" in serve(tmp_path, SECRET_KEY="", DOMINOES_HTTPS="1", **HTTPS)


def test_a_full_disk_is_left_with_no_draft_of_the_key(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "write_text", Mock(side_effect=OSError(errno.ENOSPC, "It is full")))
    assert locations.stored_secret_key(tmp_path) == ""
    assert not list(tmp_path.iterdir())


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"127.0.0.1:{port}: Address already in use" in serve(tmp_path, f"--port={port}")


@pytest.mark.parametrize("key", ["", "a key from the environment"])
def test_an_unwritable_home(unwritable, key):
    result = dominoes("serve", "--port=0", DOMINOES_HOME=unwritable, SECRET_KEY=key)
    assert result.stderr.count(f"DOMINOES_HOME ({unwritable}") == (1 if key else 2)
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "postgres://me:{}@127.0.0.1:{}/db"),
        ("REDIS_URL", "redis://:{}@127.0.0.1:{}"),
    ],
)
def test_an_unreachable_service(tmp_path, name, url):
    line = serve(tmp_path, **{name: url.format(PASSWORD, free_port())})
    assert name in line
    assert PASSWORD not in line


def test_other_commands_name_an_unusable_database_too(unwritable):
    assert "DOMINOES_HOME" in the_one_line(dominoes("migrate", DOMINOES_HOME=unwritable))


def test_a_role_by_itself_needs_the_shared_services(tmp_path):
    assert "--only needs PostgreSQL" in serve(tmp_path, "--only", "clocks")


def test_plain_daphne_wants_a_migrated_database(tmp_path):
    home = tmp_path / "not-made-yet"
    daphne = ["-m", "daphne", "-p", "0", "dominoes_site.asgi:application"]
    assert "dominoes migrate" in the_one_line(python(*daphne, DOMINOES_HOME=home))
    assert (home / "dominoes.sqlite3").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("program", ["worker", "beat"])
def test_plain_celery_checks_its_services_too(tmp_path, program):
    with Redis() as redis:
        url = f"postgres://me:{PASSWORD}@127.0.0.1:{free_port()}/db"
        services = {"DOMINOES_HOME": tmp_path, "DATABASE_URL": url, "REDIS_URL": redis.url}
        # Without warnings, since Celery has one for root.
        celery = ["-W", "ignore", "-m", "celery", "-q", "-A", "dominoes_site"]
        result = python(*celery, program, **services)
    assert "DATABASE_URL" in the_one_line(result)


def test_the_referee_needs_no_database_and_no_home(tmp_path, unwritable):
    records = tmp_path / "records.jsonl"
    records.write_text(json.dumps(next(iter(RULE_CASES.values()))["record"]))
    nothing = {
        "DOMINOES_HOME": unwritable,
        "SECRET_KEY": "",
        "DATABASE_URL": f"postgres://me@127.0.0.1:{free_port()}/db",
    }
    assert "scores" in json.loads(succeeded(dominoes("replay", records, **nothing)))
    assert "not a deal proof" in the_one_line(dominoes("verify-deal", "-", **nothing), status=2)


def test_a_command_on_a_new_database_says_to_migrate(tmp_path):
    assert "`dominoes migrate` first" in dominoes("invite", DOMINOES_HOME=tmp_path).stderr
