"""Redis and PostgreSQL as hosts offer them: shared, over TLS, and behind a pooler."""

from contextlib import ExitStack

import psycopg
import pytest
from redis import Redis as RedisClient

from tests.dominoes_site.deployment.commands import dominoes, python, succeeded
from tests.support.programs import PgBouncer, Redis, make_certificate, start_together
from tests.support.site import Site

PUSH = """
import django
django.setup()
from games.realtime.switchboard import switchboard
switchboard.publish("player.1", {"kind": "close", "session": None})
"""
CONNECT_CELERY = """
from dominoes_site.celery import app
for connection in (app.connection_for_read(), app.connection_for_write()):
    try:
        connection.connect()
        print("trusted")
    except Exception as error:
        print(error)
"""


class TlsRedis(Redis):
    def command(self):
        self.certificate = make_certificate(self.folder)
        tls = "--tls-cert-file fullchain.pem --tls-key-file privkey.pem --tls-auth-clients no"
        return [*super().command(), "--port", "0", "--tls-port", str(self.port), *tls.split()]


def test_sites_on_two_databases_of_one_redis_push_on_different_channels(redis):
    with RedisClient.from_url(redis.url) as server, server.pubsub() as listener:
        listener.psubscribe("*")
        assert listener.get_message(timeout=30)["type"] == "psubscribe"

        def channel_of(database):
            succeeded(python("-c", PUSH, REDIS_URL=f"{redis.url.removesuffix('0')}{database}"))
            return listener.get_message(timeout=30)["channel"]

        assert channel_of(0) != channel_of(1)


@pytest.mark.parametrize(
    ("address", "outcome"),
    [
        ("localhost:{port}/0", "certificate verify failed"),
        ("127.0.0.1:{port}/0?ssl_ca_certs={certificate}", "mismatch"),
        ("localhost:{port}/0?ssl_ca_certs={certificate}", "trusted"),
    ],
)
def test_celery_checks_the_certificate(address, outcome):
    with TlsRedis() as redis:
        url = "rediss://" + address.format(port=redis.port, certificate=redis.certificate)
        lines = succeeded(python("-c", CONNECT_CELERY, REDIS_URL=url)).splitlines()
    assert [outcome in line for line in lines] == [True, True]


def test_the_site_runs_behind_pgbouncer(postgres, empty_database, redis):
    with PgBouncer(postgres, pool_size=2) as pooler, ExitStack() as stack:
        services = {"DATABASE_URL": pooler.url(empty_database), "REDIS_URL": redis.url}
        # More of them race to migrate than the pool has connections.
        roles = [["web"], ["beat", "clocks"], ["computers"]]
        web, *_ = sites = [stack.push(Site("--only", *some, **services)) for some in roles]
        start_together(sites)
        with psycopg.connect(postgres.url(empty_database)) as direct:
            locks = direct.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'")
            assert not locks.fetchall()

        with web.browser() as browser:
            page = browser.post("/play/duel/").headers["location"]
        with web.socket(f"/ws{page}", session=browser.cookies["sessionid"]) as table:
            table.send("ready")
            version = table.until(lambda state: state["legal"])["version"]
            table.move()
            table.until(lambda state: state["version"] > version)
        # It reads each table with `iterator()`.
        assert "games.storedmove" in succeeded(dominoes("dumpdata", "games", **services))
        assert not [site.log for site in sites if "Traceback" in site.log]


ACKNOWLEDGE_WITHOUT_REDIS = """
import os, signal
from dominoes_site.celery import app

queue = app.connection_for_read().SimpleQueue("held")
queue.channel.basic_qos(prefetch_count=1)
queue.put("a task")
task = queue.get(timeout=5)
os.kill({pid}, signal.SIGKILL)
task.ack()
print("has room:", queue.channel.qos.can_consume())
"""


def test_a_task_taken_just_as_redis_fails_does_not_use_up_a_workers_room(tmp_path):
    with Redis() as broker:
        program = ACKNOWLEDGE_WITHOUT_REDIS.format(pid=broker.process.pid)
        shown = dominoes("shell", "-c", program, REDIS_URL=broker.url, DOMINOES_HOME=tmp_path)
    assert "has room: True" in succeeded(shown)
