"""Using Redis so that the site goes on without it: a circuit breaker, and a cache behind one."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import redis
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from dominoes_site.config.logs import first_line

logger = logging.getLogger(__name__)

#: For calls that a page or a socket is waiting on.
IMPATIENT = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
PING_EVERY_SECONDS = 0.2


def ping(url: str) -> None:
    with redis.Redis.from_url(url, **settings.REDIS_TIMEOUTS) as server:
        server.ping()


class Breaker:
    """Only the first caller waits for a Redis that has stopped answering."""

    def __init__(self, url: str) -> None:
        self._url = url
        #: Held from a failure until Redis answers again.
        self._away = threading.Lock()

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Wraps a use of Redis. While it is away, this raises `redis.ConnectionError` at once."""
        if self._away.locked():
            raise redis.ConnectionError("Redis is not answering.")
        try:
            yield
        except (redis.ConnectionError, redis.TimeoutError, BrokerError) as error:
            if self._away.acquire(blocking=False):
                logger.warning("Redis is not answering: %s", first_line(error))
                threading.Thread(target=self._await_return, name="redis", daemon=True).start()
            raise

    def _await_return(self) -> None:
        while True:
            with suppress(redis.RedisError):
                ping(self._url)
                self._away.release()
                return
            time.sleep(PING_EVERY_SECONDS)


@cache
def breaker_for(url: str) -> Breaker:
    """The one that this process's cache, queues and health check share."""
    return Breaker(url)


_in_this_process = LocMemCache("while-redis-is-away", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


def _or_locally(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        try:
            with self.breaker.guard():
                return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(_in_this_process, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    """While Redis is away pages still work, and each process counts rate limits by itself."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params | {"OPTIONS": IMPATIENT | params.get("OPTIONS", {})})
        self.breaker: Breaker = breaker_for(server)

    add = _or_locally("add")
    clear = _or_locally("clear")
    delete = _or_locally("delete")
    delete_many = _or_locally("delete_many")
    get = _or_locally("get")
    get_many = _or_locally("get_many")
    has_key = _or_locally("has_key")
    incr = _or_locally("incr")
    set = _or_locally("set")
    set_many = _or_locally("set_many")
    touch = _or_locally("touch")
