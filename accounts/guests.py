"""Guests: players with a `User` row and a session, who are never signed in.

To every view that wants an account a guest is anonymous, so none can let one in by mistake.
"""

import secrets
from datetime import timedelta
from itertools import count

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac

from accounts.models import User
from accounts.sessions import SessionStore
from accounts.usernames import GUEST_PREFIX

SESSION_KEY = "guest_id"
#: The guests that this browser was before it followed a link. It can be any of them again.
FORMER_KEY = "former_guest_ids"
#: For this long a browser that never got its session cookie is known by its CSRF cookie.
RECOVERABLE_FOR = timedelta(minutes=5)

#: Sent with the `guest`, the first time that a request or a socket asks who they are. One
#: whose query has `hidden` comes from a tab that nobody is looking at, and does not count.
guest_seen = Signal()


def current_player(request: HttpRequest) -> User | None:
    """The signed-in account, or else this session's guest, if it has one."""
    if isinstance(request.user, User):
        return request.user
    if settings.MEMBERS_ONLY:
        # One from before the site was closed stays in the session, for signing up to adopt.
        return None
    guest_id = request.session.get(SESSION_KEY, 0)
    known: dict[int, User | None] = vars(request).setdefault("_guests", {})
    if guest_id and guest_id not in known:
        known[guest_id] = guest = User.objects.filter(pk=guest_id, is_guest=True).first()
        if guest and "hidden" not in request.GET:
            guest_seen.send(User, guest=guest)
    return known.get(guest_id)


def ensure_player(request: HttpRequest) -> User:
    """As `recover_player`, but makes a guest of a new visitor."""
    if player := current_player(request):
        return player
    if settings.MEMBERS_ONLY:
        raise PermissionDenied
    fields = {"password": make_password(None), "is_guest": True}
    guest, _ = User.objects.get_or_create(username=_name_for(request), defaults=fields)
    request.session[SESSION_KEY] = guest.pk
    return guest


def recover_player(request: HttpRequest) -> User | None:
    """As `current_player`, or the guest that this browser has just become by a reply it lost."""
    if current_player(request) is None and (guest := User.named(_name_for(request)).first()):
        request.session[SESSION_KEY] = guest.pk
    return current_player(request)


def player_of_session(session_key: str, query: str = "") -> User | None:
    """As `current_player`, for a socket, which has a cookie but no request."""
    request = HttpRequest()
    request.GET = QueryDict(query, mutable=True)
    request.session = SessionStore(session_key)
    request.user = get_user(request)
    return current_player(request)


def renew_link(guest: User) -> None:
    guest.guest_link = get_random_string(24)
    guest.save(update_fields=["guest_link"])


def become(session: SessionBase, guest: User) -> None:
    former = {*session.get(FORMER_KEY, ()), session.get(SESSION_KEY)} - {None, guest.pk}
    session[SESSION_KEY], session[FORMER_KEY] = guest.pk, sorted(former)


def former_guests(session: SessionBase) -> QuerySet[User]:
    return User.objects.filter(pk__in=session.get(FORMER_KEY, ()), is_guest=True).order_by("pk")


def release_guests(session: SessionBase) -> list[User]:
    """Take the guests out of a session that has signed in, and end their links."""
    ids = [session.pop(SESSION_KEY, None), *session.pop(FORMER_KEY, ())]
    guests = User.objects.filter(is_guest=True).in_bulk(list(filter(None, ids)))
    User.objects.filter(pk__in=list(guests)).update(guest_link=None)
    return [guests[pk] for pk in ids if pk in guests]


def _name_for(request: HttpRequest) -> str:
    """The first of this browser's names that is free, or whose guest can still be recovered."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or secrets.token_hex()
    digests = (salted_hmac("guest name", f"{n} {browser}", algorithm="sha256") for n in count())
    names = (GUEST_PREFIX + digest.hexdigest()[:20] for digest in digests)
    too_old = User.objects.filter(date_joined__lt=timezone.now() - RECOVERABLE_FOR)
    return next(name for name in names if not too_old.filter(username=name).exists())
