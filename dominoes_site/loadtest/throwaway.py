"""A site of its own on loopback, with a database that is deleted afterwards."""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError

from dominoes_site.config.locations import PACKAGE
from dominoes_site.loadtest.crowds import Gathering
from dominoes_site.loadtest.plan import Plan
from dominoes_site.workers.queues import QUEUES

START_SECONDS = 120
SERVE = "from dominoes_site.cli import main; main()"
SEED = "import django; django.setup(); from dominoes_site.loadtest.seeding import main; main()"


class Site(NamedTuple):
    port: int
    web: psutil.Process
    #: A second web process, which is given no socket.
    bystander: psutil.Process | None
    #: Each seeded match's id, and its players' session keys.
    tables: list[tuple[str, list[str]]]
    gathering: Gathering
    layout: str


@contextmanager
def throwaway_site(plan: Plan) -> Iterator[Site]:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dominoes-loadtest-")))
        env = _environment(home)
        on_postgres = settings.DATABASES["default"]["ENGINE"].endswith("postgresql")
        if on_postgres:
            env["DATABASE_URL"] = stack.enter_context(_temporary_database(settings.DATABASE_URL))
            if settings.REDIS_URL:
                env["REDIS_URL"] = settings.REDIS_URL
                stack.callback(_forget_redis_keys, settings.REDIS_URL, f"{home.name}:*")
        if plan.bystander and "REDIS_URL" not in env:
            raise CommandError("--bystander needs DATABASE_URL and REDIS_URL.")
        tables, gathering = _seed(plan, env)
        web_roles = []
        layout = f"one process, {'PostgreSQL' if on_postgres else 'SQLite'}"
        if "REDIS_URL" in env:
            stack.enter_context(_serve(["--only", "beat", *QUEUES], env, home / "workers.log"))
            web_roles, layout = ["--only", "web"], "one web process, PostgreSQL and Redis"
        port, web = stack.enter_context(_web(web_roles, env, home))
        bystander = stack.enter_context(_web(web_roles, env, home))[1] if plan.bystander else None
        yield Site(port, web, bystander, tables, gathering, layout)


def _environment(home: Path) -> dict[str, str]:
    """This process's, without anything that configures the real site."""
    configuring = (
        "DOMINOES_",
        "DATABASE_URL",
        "REDIS_URL",
        "SECRET_KEY",
        "ALLOWED_HOSTS",
        "EMAIL_",
    )
    env = {name: value for name, value in os.environ.items() if not name.startswith(configuring)}
    return env | {
        "DOMINOES_HOME": str(home),
        "DOMINOES_LIMITS": "start_match=120/m",
        "DOMINOES_LOADTEST_APPS": " ".join(settings.INSTALLED_APPS),
        "DJANGO_SETTINGS_MODULE": "dominoes_site.loadtest.settings",
        "PYTHONPATH": os.pathsep.join(filter(None, [str(PACKAGE.parent), env.get("PYTHONPATH")])),
    }


@contextmanager
def _temporary_database(url: str) -> Iterator[str]:
    name = f"dominoes_loadtest_{secrets.token_hex(6)}"
    try:
        with psycopg.connect(url, autocommit=True, connect_timeout=10) as server:
            server.execute(f"CREATE DATABASE {name}")
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0]
        raise CommandError(f"Could not make a temporary database: {cause}") from None
    try:
        parts = urlsplit(url)
        yield f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}".rstrip("?")
    finally:
        with psycopg.connect(url, autocommit=True) as server:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _forget_redis_keys(url: str, pattern: str) -> None:
    with suppress(redis.RedisError), redis.Redis.from_url(url) as server:
        for key in server.scan_iter(pattern):
            server.delete(key)


def _seed(plan: Plan, env: dict[str, str]) -> tuple[list[tuple[str, list[str]]], Gathering]:
    seeded = subprocess.run(
        [sys.executable, "-c", SEED],
        input=json.dumps(asdict(plan)),
        env=env,
        capture_output=True,
        text=True,
    )
    if seeded.returncode:
        raise CommandError(f"Could not fill the throwaway database: {_last_line(seeded.stderr)}")
    tables, gathering = json.loads(seeded.stdout)
    return [(match_id, sessions) for match_id, sessions in tables], Gathering(*gathering)


@contextmanager
def _serve(flags: list[str], env: dict[str, str], log: Path) -> Iterator[subprocess.Popen[bytes]]:
    with log.open("wb") as output:
        command = [sys.executable, "-c", SERVE, "serve", *flags]
        process = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        process.kill()


@contextmanager
def _web(flags: list[str], env: dict[str, str], home: Path) -> Iterator[tuple[int, psutil.Process]]:
    port = _free_port()
    log = home / f"web-{port}.log"
    with _serve([f"--port={port}", *flags], env, log) as web:
        _wait_until_listening(web, port, log)
        yield port, psutil.Process(web.pid)


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _wait_until_listening(process: subprocess.Popen[bytes], port: int, log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise CommandError(f"The throwaway site did not start: {_last_line(log.read_text())}")


def _last_line(output: str) -> str:
    return output.strip().rpartition("\n")[2]
