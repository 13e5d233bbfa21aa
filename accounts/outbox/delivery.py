"""Handing pushes to their services, many at once, so that one which hangs holds up no other.

An endpoint is a secret, and an error's text may quote it. So only services and codes are logged.
"""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import Callable, Collection, Coroutine
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any, NamedTuple

import aiohttp
from django.utils.http import parse_http_date_safe
from pywebpush import WebPusher
from yarl import URL

from accounts.models import User
from accounts.outbox import vapid
from accounts.outbox.models import Kind, Push, Subscription
from accounts.outbox.origins import allowed_origin

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 10
#: How long a push is one worker's alone.
CLAIMED_FOR = timedelta(seconds=2 * PATIENCE_SECONDS)
#: How many may be under way to one service, and to all of them.
MOST_TO_A_SERVICE, MOST_AT_ONCE = 20, 200
#: While some are under way, new ones are looked for this often.
LOOK_EVERY_SECONDS = 0.5
#: The pause after a failure doubles from 2 s up to this.
LONGEST_PAUSE_SECONDS = 60 * 60
#: Somebody is waiting, so these may wake a phone that is saving its battery.
URGENT = (Kind.CHALLENGE, Kind.TOURNAMENT)


class Answer(NamedTuple):
    #: Zero if there was none.
    status: int
    retry_after: str = ""
    error: str = ""


def deliver(clock: Callable[[], datetime], count_waiting: Callable[[User], int]) -> None:
    """Send what is due, until nothing is. `count_waiting` gives the number for the app's badge.

    The event loop runs only between queries, so the database is used as in any other task.
    """
    if not Push.objects.exists():
        return
    # Looked for first, since on SQLite even deleting nothing holds up a move.
    if (expired := Push.objects.filter(expires_at__lte=clock())).exists():
        expired.delete()
    under_way: dict[asyncio.Task[Answer], Push] = {}
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        while True:
            while push := _claim_next(under_way.values(), clock()):
                request = _request(push, count_waiting(push.subscription.user), clock())
                under_way[runner.get_loop().create_task(request)] = push
            if not under_way:
                return
            first = asyncio.FIRST_COMPLETED
            waiting = asyncio.wait(under_way, timeout=LOOK_EVERY_SECONDS, return_when=first)
            for task in runner.run(waiting)[0]:
                _settle(under_way.pop(task), task.result(), clock())


def _claim_next(under_way: Collection[Push], now: datetime) -> Push | None:
    """A browser is sent one at a time, so that an older push never overtakes a newer."""
    services = Counter(push.subscription.service for push in under_way)
    full = [service for service, count in services.items() if count >= MOST_TO_A_SERVICE]
    due = (
        Push.objects.filter(due_at__lte=now, expires_at__gt=now)
        .exclude(subscription__paused_until__gt=now)
        .exclude(subscription__in=[push.subscription_id for push in under_way])
        .exclude(subscription__service__in=full)
        .select_related("subscription__user")
        .order_by("due_at", "pk")
    )
    while len(under_way) < MOST_AT_ONCE and (push := due.first()):
        unclaimed = Push.objects.filter(pk=push.pk, tries=push.tries)
        push.tries += 1
        if not allowed_origin(push.subscription.endpoint):
            logger.warning("%s was given up: %s is not allowed", push, push.subscription.service)
            unclaimed.delete()
        elif unclaimed.update(tries=push.tries, due_at=now + CLAIMED_FOR):
            return push
    return None


def _request(push: Push, waiting: int, now: datetime) -> Coroutine[Any, Any, Answer]:
    to = push.subscription
    text = {"title": push.title, "body": push.body, "tag": push.tag, "url": push.url}
    plain = json.dumps(text | {"waiting": waiting}, ensure_ascii=False).encode()
    # The library only encrypts, since its own requests follow redirects.
    pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
    headers = {
        "Authorization": vapid.authorization(to.service),
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(1, round((push.expires_at - now).total_seconds()))),
        # The service replaces what it still holds under this name, which tells it nothing.
        "Topic": sha256(f"{to.auth} {push.tag}".encode()).hexdigest()[:32],
        "Urgency": "high" if push.kind in URGENT else "normal",
    }
    return _post(to.endpoint, headers, pusher.encode(plain)["body"])


async def _post(endpoint: str, headers: dict[str, str], body: bytes) -> Answer:
    patience = aiohttp.ClientTimeout(total=PATIENCE_SECONDS)
    try:
        # Exactly as it was given: Edge's hold escapes that must not be undone.
        url = URL(endpoint, encoded=True)
        async with aiohttp.request(
            "POST", url, headers=headers, data=body, timeout=patience, allow_redirects=False
        ) as response:
            return Answer(response.status, response.headers.get("Retry-After", ""))
    except (aiohttp.ClientError, OSError, ValueError) as error:
        return Answer(0, error=type(error).__name__)


def _settle(push: Push, answer: Answer, now: datetime) -> None:
    """Either row may have gone meanwhile, which leaves nothing to do."""
    stored = Push.objects.filter(pk=push.pk)
    subscription = Subscription.objects.filter(pk=push.subscription_id)
    what = push, push.subscription.service, answer.error or answer.status
    if answer.status in (404, 410):
        subscription.delete()
    elif answer.status in (0, 408, 429) or answer.status >= 500:
        logger.warning("%s could not be sent to %s, and will be tried again: %s", *what)
        pause = max(min(2**push.tries, LONGEST_PAUSE_SECONDS), _seconds_asked(answer, now))
        again_at = now + timedelta(seconds=pause)
        stored.update(due_at=again_at)
        if answer.status == 429:
            subscription.update(paused_until=again_at)
    else:
        if answer.status >= 300:
            logger.error("%s was refused by %s, and given up: %s", *what)
        stored.delete()


def _seconds_asked(answer: Answer, now: datetime) -> float:
    """`Retry-After` is a number of seconds or a date. Neither is believed beyond a day."""
    if answer.retry_after.isdecimal():
        seconds = float(answer.retry_after)
    else:
        seconds = (parse_http_date_safe(answer.retry_after) or 0) - now.timestamp()
    return min(seconds, timedelta(days=1).total_seconds())
