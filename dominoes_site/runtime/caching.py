"""The cache, which holds rate limits and nothing whose loss matters."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from dominoes_site.runtime.redis_breaker import IMPATIENT, Breaker, breaker_for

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
