"""Which browsers take a player's pushes. A subscription lasts no longer than its session."""

from collections.abc import Iterable
from datetime import datetime

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import get_language

from accounts.models import User
from accounts.outbox.models import Subscription

#: Past this, a player's oldest gives way.
MOST_BROWSERS = 10


def of_browser(request: HttpRequest) -> QuerySet[Subscription]:
    """By the cookie, which still names the old session after a view has replaced it."""
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return (
        Subscription.objects.filter(browser=key) if key.isalnum() else Subscription.objects.none()
    )


@transaction.atomic
def subscribe(
    request: HttpRequest, player: User, now: datetime, *, endpoint: str, **fields: str
) -> None:
    if not request.session.session_key:
        request.session.save()
    # With whatever still waits for whoever used this browser before.
    Subscription.objects.filter(endpoint=endpoint).exclude(user=player).delete()
    browser = {"browser": request.session.session_key, "language": get_language()}
    Subscription.objects.update_or_create(
        endpoint=endpoint, defaults={"user": player, "subscribed_at": now, **browser, **fields}
    )
    newest_first = player.subscriptions.order_by("-subscribed_at").values_list("pk", flat=True)
    player.subscriptions.filter(pk__in=list(newest_first[MOST_BROWSERS:])).delete()


def hand_over(request: HttpRequest, player: User, earlier: Iterable[User] = ()) -> None:
    """The browser is now this player's. It keeps what it took for them, or for who they were."""
    if key := request.session.session_key:
        of_browser(request).filter(user__in=[player, *earlier]).update(user=player, browser=key)
    of_browser(request).exclude(user=player).delete()


def end_others(request: HttpRequest, account: User) -> None:
    """A new password ends every session but the one that chose it, if that is signed in."""
    if request.user == account:
        hand_over(request, account)
    account.subscriptions.exclude(browser=request.session.session_key or "").delete()


def end_sessionless() -> None:
    sessions = Session.objects.filter(pk=OuterRef("browser"))
    Subscription.objects.exclude(Exists(sessions)).delete()
