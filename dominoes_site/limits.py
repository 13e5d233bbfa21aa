from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def over_hourly_limit(request: HttpRequest, action: str, message: str) -> HttpResponse | None:
    """Count one use of an action in `ACCOUNT_RATE_LIMITS`, and refuse it if it is one too many."""
    if ratelimit.consume(request, action=action):
        return None
    response = render(request, "429.html", {"message": message}, status=429)
    response["Retry-After"] = "3600"
    return response
