"""The life of one process: its names and its end."""

import signal
import socket
import sqlite3
from contextlib import ExitStack, closing

import httpx
import pytest

from dominoes_site.web import server
from tests.dominoes_site.deployment.commands import dominoes, python, the_one_line
from tests.support.site import Site

DYING_BEAT = """
from celery.beat import Service
from dominoes_site.cli import main
Service.start = lambda self: 1 / 0
main()
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly_and_is_nobodys_absence(number):
    with Site() as site, httpx.Client(base_url=site.url, trust_env=False) as browser:
        token = browser.get("/").cookies["csrftoken"]
        page = browser.post("/play/duel/", data={"csrfmiddlewaretoken": token}).headers["location"]
        with (
            site.socket(f"/ws{page}", session=browser.cookies["sessionid"]) as table,
            socket.create_connection(("127.0.0.1", site.port)) as unfinished,
        ):
            unfinished.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
            table.next("state")
            site.stop(number)
        assert site.process.returncode == 0
        assert [line for line in site.log.splitlines() if " INFO " not in line] == [
            f"Dominoes is running at {site.url}/"
        ]
        with closing(sqlite3.connect(site.folder / "dominoes.sqlite3")) as database:
            resumed = "resumed after losing a web process" in site.log
            absent = database.execute("SELECT 1 FROM games_seat WHERE absent_since IS NOT NULL")
            assert resumed or not absent.fetchall()


def test_it_takes_more_connections_than_the_soft_limit_it_was_started_with():
    class CrampedSite(Site):
        def command(self):
            return ["sh", "-c", 'ulimit -S -n 100 && exec "$@"', "sh", *super().command()]

    with CrampedSite() as site, ExitStack() as stack:
        for _ in range(200):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        with site.browser() as browser:
            assert browser.get("/").status_code == 200


def test_a_second_server_on_one_sqlite_file_is_refused_until_the_first_has_gone():
    with Site() as site:
        second = dominoes("serve", "--port=0", DOMINOES_HOME=site.folder)
        assert "Another `dominoes serve` is using" in the_one_line(second)
        site.stop(signal.SIGKILL)
        site.start()


def test_a_thread_that_dies_takes_the_process_with_it(tmp_path):
    result = python("-c", DYING_BEAT, "serve", "--port=0", DOMINOES_HOME=tmp_path)
    assert result.returncode == 1
    assert "ZeroDivisionError" in result.stderr
    assert "The beat thread ended" in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(("host", "status"), [("0.0.0.0", 200), ("127.0.0.1", 400)])
def test_listening_everywhere_allows_the_machines_own_name(settings, client, host, status):
    settings.ALLOWED_HOSTS = [*settings.LOOPBACK_HOSTS, *server.own_names(host)]
    name = f"{socket.gethostname()}.local:8000"
    assert client.get("/jsi18n/", headers={"host": name}).status_code == status
    assert client.get("/jsi18n/", headers={"host": "other.test"}).status_code == 400
