"""A circuit breaker, so that only the first caller waits for a Redis that has stopped answering."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import redis
from django.conf import settings
from kombu.exceptions import OperationalError as BrokerError

from dominoes_site.runtime.logs import first_line

logger = logging.getLogger(__name__)

#: For calls that a page or a socket is waiting on.
IMPATIENT = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
PING_EVERY_SECONDS = 0.2


def ping(url: str) -> None:
    with redis.Redis.from_url(url, **settings.REDIS_TIMEOUTS) as server:
        server.ping()


class Breaker:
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
