"""`/healthz` and `/ping`, which must answer when pages can't."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone
from redis import RedisError

from dominoes_site.config.redis_clients import breaker_for, ping
from dominoes_site.web.middleware import Application, Scope
from games.services.uptime import last_sweep

STALE_SWEEP = timedelta(seconds=5)
#: A service that takes longer to answer has failed.
PATIENCE_SECONDS = 1.2

# A call that hangs can't be stopped, so each service has threads of its own to hold up.
_for_database = ThreadPoolExecutor(2, thread_name_prefix="health")
_for_redis = ThreadPoolExecutor(2, thread_name_prefix="health")


class Probes:
    """Answers ahead of Django, where a request could queue behind pages that are stuck.

    Besides, a load balancer asks over plain HTTP, and by an address that is no site name.
    """

    def __init__(self, inner: Application) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        path = scope["path"].removesuffix("/")
        if path == "/ping":
            await _answer(send, 204)
        elif path == "/healthz":
            health = await report(timezone.now)
            await _answer(send, 503 if health["failed"] else 200, json.dumps(health).encode())
        else:
            await self.inner(scope, receive, send)


async def report(clock: Callable[[], datetime]) -> dict[str, object]:
    (database, sweep, age), redis = await asyncio.gather(_check_database(clock), _check_redis())
    checks = {"database": database, "redis": redis, "sweep": sweep}
    failed = [name for name, state in checks.items() if state == "failed"]
    return {
        "status": "failed" if failed else "ok",
        "failed": failed,
        **checks,
        "sweep_age_seconds": None if age is None else round(age.total_seconds(), 1),
    }


async def _check_database(clock: Callable[[], datetime]) -> tuple[str, str, timedelta | None]:
    """How the database is, how the sweep is, and how long ago that last ran."""

    def ask() -> datetime | None:
        with closing(connection):
            return last_sweep()

    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            swept_at = await asyncio.wrap_future(_for_database.submit(ask))
    except (DatabaseError, TimeoutError):
        return "failed", "unknown", None
    age = clock() - swept_at if swept_at else None
    # A sweep that lies ahead was made before the machine's clock was set back.
    return "ok", "failed" if age is None or abs(age) > STALE_SWEEP else "ok", age


async def _check_redis() -> str:
    def ask() -> None:
        with breaker_for(settings.REDIS_URL).guard():
            ping(settings.REDIS_URL)

    if not settings.REDIS_URL:
        return "unused"
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.wrap_future(_for_redis.submit(ask))
    except (RedisError, TimeoutError):
        return "failed"
    return "ok"


async def _answer(send: Any, status: int, body: bytes = b"") -> None:
    headers = [(b"cache-control", b"no-store")]
    if body:
        headers += [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
