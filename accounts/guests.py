"""Guests: players with a `User` row and a session, who are never signed in.

To every view that wants an account a guest is anonymous, so none can let one in by mistake.
"""

import secrets
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from accounts.models import User
from accounts.usernames import GUEST_PREFIX

SESSION_KEY = "guest_id"


def current_player(request: HttpRequest) -> User | None:
    """The signed-in account, or else this session's guest, if it has one."""
    if isinstance(request.user, User):
        return request.user
    return _guest(request.session)


def ensure_player(request: HttpRequest) -> User:
    """As `current_player`, but makes a guest of a new visitor."""
    if player := current_player(request):
        return player
    guest = User.objects.create(
        username=GUEST_PREFIX + secrets.token_hex(10), password=make_password(None), is_guest=True
    )
    request.session[SESSION_KEY] = guest.pk
    return guest


def player_of_session(session_key: str) -> User | None:
    """As `current_player`, for a socket, which has a cookie but no request."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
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
