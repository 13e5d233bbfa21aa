"""Counting requests against `settings.RATE_LIMITS`, for every part of the site.

A count lasts for its limit's period, from the first request in it. Counts are kept in the cache,
whose `incr` is atomic, so requests that arrive together can't slip past one.
"""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext

from accounts import bearer

PageView = Callable[..., HttpResponse]


class OverLimitError(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds

    @property
    def advice(self) -> str:
        if self.seconds <= 90:
            count = self.seconds
            text = ngettext("Try again in %d second.", "Try again in %d seconds.", count)
        else:
            count = math.ceil(self.seconds / 60)
            text = ngettext("Try again in %d minute.", "Try again in %d minutes.", count)
        return text % count

    def page(self, request: HttpRequest, message: str = "") -> HttpResponse:
        response: HttpResponse
        if bearer.has_token(request):
            response = bearer.refusal(429, "throttled", f"{message} {self.advice}".strip())
        else:
            context = {"message": message, "advice": self.advice}
            response = render(request, "429.html", context, status=429)
        response["Retry-After"] = self.seconds
        return response


def spend(**who: object) -> list[str]:
    """Count one request against each limit named, for whoever is given, or else against none.

    Returns a receipt for `refund`.
    """
    receipt, waits = [], []
    for name, whom in who.items():
        times, period = settings.RATE_LIMITS[name]
        now = time.time()
        ends = cache.get_or_set(_key(name, whom), now + period, period)
        assert ends is not None
        counter = f"{_key(name, whom)}:{ends}"
        receipt.append(counter)
        if _add_one(counter, period) > times:
            waits.append(min(period, max(1, math.ceil(ends - now))))
    if waits:
        refund(receipt)
        raise OverLimitError(max(waits))
    return receipt


def refund(receipt: list[str]) -> None:
    for counter in receipt:
        with suppress(ValueError):  # The count has lapsed.
            cache.decr(counter)


def address_of(request: HttpRequest) -> str:
    return counted_as(request.META.get("REMOTE_ADDR", ""))


def counted_as(text: str) -> str:
    """Who an address is counted as. One IPv6 line has a whole /64 to pick addresses from."""
    if ":" not in text:
        return text
    address = IPv6Address(text)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def account_of(request: HttpRequest) -> object:
    return request.user.pk or address_of(request)


def limited(view: PageView, **who: Callable[[HttpRequest], object]) -> PageView:
    """The view, with whatever is sent to it counted against the limits named."""

    @wraps(view)
    def counted(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            try:
                spend(**{name: find(request) for name, find in who.items()})
            except OverLimitError as over:
                return over.page(request)
        return view(request, **arguments)

    return counted


def _key(name: str, whom: object) -> str:
    return f"limit:{name}:{sha256(str(whom).encode()).hexdigest()}"


def _add_one(counter: str, period: int) -> int:
    try:
        return cache.incr(counter)
    except ValueError:
        return 1 if cache.add(counter, 1, period) else cache.incr(counter)
