"""A service that hangs holds up only its first caller."""

import threading
from contextlib import suppress

import pytest
from django.core.cache import cache
from kombu.exceptions import OperationalError
from redis import Connection, Redis
from redis.exceptions import TimeoutError as RedisTimeoutError

from dominoes_site.config.redis_clients import ForgivingRedisCache
from dominoes_site.workers.queues import create_app
from games.models import Kind
from games.services import hints
from tests.support.programs import wait_until
from tests.support.scene import Scene
from tests.support.site import Site


@pytest.fixture
def uses_redis(settings, redis):
    backend = f"{ForgivingRedisCache.__module__}.{ForgivingRedisCache.__name__}"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": redis.url}}
    settings.REDIS_URL = settings.CELERY_BROKER_URL = redis.url
    settings.CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5}
    yield
    with Redis.from_url(redis.url) as server:

        def is_used_again():
            cache.set("back", True)
            return server.exists(cache.make_key("back"))

        wait_until(is_used_again, "the cache to go back to Redis")


@pytest.fixture
def waits(monkeypatch):
    """The timeout of each read from Redis that the test's own thread has waited out."""
    waited, read = [], Connection.read_response

    def counted(connection, *args, **kwargs):
        try:
            return read(connection, *args, **kwargs)
        except RedisTimeoutError:
            if threading.current_thread() is threading.main_thread():
                waited.append(connection.socket_timeout)
            raise

    monkeypatch.setattr(Connection, "read_response", counted)
    return waited


@pytest.fixture
def queue_a_task(uses_redis):
    with create_app(set_as_current=False) as app:
        yield lambda *args: app.send_task("games.tasks.give_hint", args)


@pytest.mark.django_db
def test_pages_wait_for_redis_once_and_rate_limits_hold(uses_redis, redis, waits, client):
    with redis.frozen():
        assert client.post("/play/duel/").status_code == 302
        statuses = (client.get("/api/v1/leaderboards/duel/").status_code for _ in range(1000))
        assert (next(statuses), 429 in statuses) == (200, True)
    assert waits == [0.5]


def test_the_whole_cache_works_without_redis(uses_redis, redis):
    with redis.frozen():
        cache.set_many({"a": 1, "b": 2})
        assert (cache.add("a", 9), cache.incr("a", 4), cache.decr("b")) == (False, 5, 1)
        assert (cache.get_or_set("c", 3), cache.touch("c"), cache.delete("c")) == (3, True, True)
        assert cache.get_many(["a", "b", "c"]) == {"a": 5, "b": 1}
        cache.clear()
        assert "a" not in cache


@pytest.mark.django_db
def test_every_hint_is_refused_after_one_short_wait(queue_a_task, redis, waits):
    scene = Scene.from_case("duel: going out", stop_before=1, kind=Kind.PRACTICE)
    with redis.frozen():
        for _ in range(3):
            with pytest.raises(OperationalError):
                hints.ask(scene.match.id, scene.user_id(0), queue_a_task)
    assert waits == [0.5]


@pytest.mark.parametrize("was_connected", [True, False])
def test_queueing_waits_once_and_works_again_afterwards(queue_a_task, redis, waits, was_connected):
    def is_queued():
        with suppress(OperationalError):
            return queue_a_task()

    if was_connected:
        wait_until(is_queued, "a first task")
    waits.clear()
    with redis.frozen():
        assert not any(is_queued() for _ in range(3))
    assert waits == [0.5]
    wait_until(is_queued, "a task to be taken")


def test_sigterm_stops_a_server_whose_database_hangs(postgres, empty_database):
    with Site(DATABASE_URL=postgres.url(empty_database)) as site, postgres.frozen():
        site.stop()
        assert site.process.returncode == 0
