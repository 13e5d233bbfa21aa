"""Guests: players with a `User` row and a session, who are never signed in.

To every view that wants an account a guest is anonymous, so none can let one in by mistake.
"""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from accounts.sessions import SessionStore
from accounts.usernames import GUEST_PREFIX

SESSION_KEY = "guest_id"
#: For this long a browser that never got its session cookie is known by its CSRF cookie.
RECOVERABLE_FOR = timedelta(minutes=5)


def current_player(request: HttpRequest) -> User | None:
    """The signed-in account, or else this session's guest, if it has one."""
    if isinstance(request.user, User):
        return request.user
    return _guest(request.session)


def ensure_player(request: HttpRequest) -> User:
    """As `current_player`, but makes a guest of a new visitor: the same one for a resent form."""
    if player := current_player(request):
        return player
    fields = {"password": make_password(None), "is_guest": True}
    guest, _ = User.objects.get_or_create(
        username=_name_for(request, request.path), defaults=fields
    )
    if guest.date_joined < timezone.now() - RECOVERABLE_FOR:
        guest = User.objects.create(username=GUEST_PREFIX + secrets.token_hex(10), **fields)
    request.session[SESSION_KEY] = guest.pk
    return guest


def recover_guest(request: HttpRequest, path: str) -> User | None:
    """The guest that this browser has just become by posting to `path`, if the reply was lost."""
    recent = User.objects.filter(date_joined__gte=timezone.now() - RECOVERABLE_FOR)
    if guest := recent.filter(username=_name_for(request, path)).first():
        request.session[SESSION_KEY] = guest.pk
    return guest


def player_of_session(session_key: str) -> User | None:
    """As `current_player`, for a socket, which has a cookie but no request."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    request.user = get_user(request)
    return current_player(request)


def release_guest(session: SessionBase) -> User | None:
    """Take the guest out of a session that has signed in."""
    guest = _guest(session)
    session.pop(SESSION_KEY, None)
    return guest


def _guest(session: SessionBase) -> User | None:
    guest_id = session.get(SESSION_KEY)
    return User.objects.filter(pk=guest_id, is_guest=True).first() if guest_id else None


def _name_for(request: HttpRequest, path: str) -> str:
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or secrets.token_hex()
    digest = salted_hmac("guest name", f"{path} {browser}", algorithm="sha256")
    return GUEST_PREFIX + digest.hexdigest()[:20]
