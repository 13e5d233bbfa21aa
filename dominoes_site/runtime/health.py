"""`/healthz`: whether this process can reach its services, and whether the clocks are running."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from redis import RedisError

from dominoes_site.runtime.redis_breaker import breaker_for, ping
from games.services.uptime import last_sweep

STALE_SWEEP = timedelta(seconds=5)


def report(clock: Callable[[], datetime]) -> dict[str, object]:
    checks = {"database": "ok", "redis": "ok" if settings.REDIS_URL else "unused", "sweep": "ok"}
    age = None
    try:
        swept_at = last_sweep()
    except DatabaseError:
        checks.update(database="failed", sweep="unknown")
    else:
        age = clock() - swept_at if swept_at else None
        # A sweep that lies ahead was made before the machine's clock was set back.
        if age is None or abs(age) > STALE_SWEEP:
            checks["sweep"] = "failed"
    if settings.REDIS_URL:
        try:
            with breaker_for(settings.REDIS_URL).guard():
                ping(settings.REDIS_URL)
        except RedisError:
            checks["redis"] = "failed"
    failed = [name for name, state in checks.items() if state == "failed"]
    return {
        "status": "failed" if failed else "ok",
        "failed": failed,
        **checks,
        "sweep_age_seconds": None if age is None else round(age.total_seconds(), 1),
    }


class HealthMiddleware:
    """Not a view: a load balancer asks over plain HTTP, and by an address that is no site name."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info not in ("/healthz", "/healthz/"):
            return self.get_response(request)
        health = report(timezone.now)
        status = 503 if health["failed"] else 200
        return JsonResponse(health, status=status, headers={"Cache-Control": "no-store"})
