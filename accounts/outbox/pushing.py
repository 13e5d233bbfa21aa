"""The one way to put a notification on a player's devices."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import translation
from django.utils.text import Truncator

from accounts.models import User
from accounts.outbox.models import Kind, Push, Subscription

__all__ = ["Kind", "Words", "held_back", "push"]

#: Gives a title and a body, in whichever language is active.
Words = Callable[[], tuple[str, str]]

#: How long each is still worth showing, on a device that was switched off.
TIME_TO_LIVE = {
    Kind.TURN: timedelta(days=7),
    Kind.TABLE: timedelta(days=7),
    Kind.CHALLENGE: timedelta(minutes=10),
    Kind.TOURNAMENT: timedelta(minutes=10),
    Kind.RESULT: timedelta(days=3),
    Kind.LAPSING: timedelta(days=7),
    Kind.WAITING: timedelta(minutes=3),
}
#: A push service takes no more than 4 KB.
LONGEST_SITE_NAME = 60


def push(
    user: User,
    kind: Kind,
    *,
    tag: str,
    url: str,
    words: Words,
    now: datetime,
    ttl: timedelta | None = None,
    delay: timedelta = timedelta(0),
) -> None:
    """Call it in the transaction of whatever it tells of, and only for someone who is away.

    It replaces any push with the same `tag`, whether that still waits or is on the screen. `url`
    is the path that a tap opens. For someone with no subscription it costs one query.
    """
    subscriptions = Subscription.objects.filter(user=user).select_related("user")
    pushes = []
    for subscription in subscriptions.annotate(muted=F("user__switches__muted")):
        # Read afresh, since `user` may come from a process's old copy of a match.
        reader = subscription.user
        if kind in (subscription.muted or ()) or not reader.may_play(now):
            return
        with translation.override(reader.language or subscription.language):
            title, body = map(str, words())
        if settings.HAS_OWN_NAME:
            title = f"{title} · {Truncator(settings.SITE_NAME).chars(LONGEST_SITE_NAME)}"
        pushes.append(
            Push(
                subscription=subscription,
                kind=kind,
                tag=tag,
                url=url,
                title=title,
                body=body,
                due_at=now + delay,
                expires_at=now + (ttl or TIME_TO_LIVE[kind]),
            )
        )
    if pushes:
        Push.objects.filter(subscription__user=user, tag=tag).delete()
        Push.objects.bulk_create(pushes)


def held_back(user: User, kind: Kind, now: datetime) -> QuerySet[Push]:
    """Those that are not yet due, and so can still be deleted unsent."""
    return Push.objects.filter(subscription__user=user, kind=kind, due_at__gt=now)
