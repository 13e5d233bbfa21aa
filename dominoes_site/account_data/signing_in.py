"""What signing in and out means for matches and sockets."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.guests import release_guest
from accounts.models import User
from games.frames.pushes import close_sockets
from games.puzzles.attempts import adopt_attempts
from games.services.adoption import adopt_seats
from lobby.services import adopt_place
from lobby.tournaments.services.following import adopt_entrants


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := release_guest(request.session):
        # First, so that no new match seats the guest once their seats have been handed over.
        adopt_entrants(guest, user, timezone.now())
        adopt_seats(guest, user)
        adopt_place(guest, user)
        adopt_attempts(guest, user)
        close_sockets(guest.pk)


@receiver(user_logged_out)
def close_this_session(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user and request.session.session_key:
        close_sockets(user.pk, request.session.session_key)


@receiver([password_changed, password_reset])
def close_every_session(user: User, **kwargs: Any) -> None:
    close_sockets(user.pk)
