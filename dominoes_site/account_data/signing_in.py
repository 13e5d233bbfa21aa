"""What signing in and out means for matches, sockets and subscriptions."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts import tokens
from accounts.blocks import kept_apart_from
from accounts.guests import release_guests
from accounts.models import Token, User
from accounts.outbox import subscriptions
from accounts.outbox.models import Switches
from dominoes_site.account_data.emblem import choose_emblem
from games.frames.pushes import close_sockets
from games.puzzles.attempts import adopt_attempts
from games.services import guest_seats
from games.services.guest_seats import adopt_seats
from lobby.services.receivers import adopt_booking
from lobby.tournaments.services.receivers import adopt_entrants


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    # A guest's matches were a person's, so a bot takes none of them.
    guests = [] if user.is_bot else release_guests(request.session)
    subscriptions.hand_over(request, user, guests)
    for guest in guests:
        _adopt_switches(guest, user)
        guest_seats.welcome_back(guest)
        _adopt_links(guest, user)
        # First, so that no new match seats the guest once their seats have been handed over.
        adopt_entrants(guest, user, timezone.now())
        adopt_seats(guest, user)
        adopt_booking(guest, user)
        adopt_attempts(guest, user)
        if guest.picture and not user.picture:
            choose_emblem(user, guest.emblem)
        close_sockets(guest.pk)


def _adopt_switches(guest: User, account: User) -> None:
    """An account that has made its own choice keeps it."""
    if chosen := Switches.objects.filter(user=guest).first():
        Switches.objects.get_or_create(user=account, defaults={"muted": chosen.muted})


def _adopt_links(guest: User, account: User) -> None:
    """What came by a link passes to the account whole, or else goes back to its owner."""
    for link in guest.seat_links_used.filter(is_ended=False):
        if _may_pass(guest, account, link.venue):
            guest.seat_links_used.filter(pk=link.pk).update(user=account)
        else:
            guest_seats.take_back(link, timezone.now())


def _may_pass(guest: User, account: User, venue: str) -> bool:
    seats = guest.seats.filter(match__venue=venue, match__ended_at=None)
    shunned = User.objects.filter(pk__in=kept_apart_from(account))
    obstacles = (
        # The seat must stay apart from the account's own, to be taken back.
        account.seats.filter(match__venue=venue),
        account.bookings.filter(table=venue),
        account.entrants.filter(tournament=venue),
        shunned.filter(seats__match__in=seats.values("match")),
        shunned.filter(bookings__table=venue),
        shunned.filter(entrants__side__entrants__in=guest.entrants.filter(tournament=venue)),
    )
    is_busy = seats.filter(engaged=True).exists() and account.seats.filter(engaged=True).exists()
    is_hindered = is_busy or any(each.exists() for each in obstacles)
    return account.may_play(timezone.now()) and not is_hindered


@receiver(user_logged_out)
def close_this_session(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    subscriptions.of_browser(request).delete()
    if user and request.session.session_key:
        close_sockets(user.pk, request.session.session_key)


@receiver([password_changed, password_reset])
def close_every_session(request: HttpRequest, user: User, **kwargs: Any) -> None:
    subscriptions.end_others(request, user)
    close_sockets(user.pk)


@receiver(tokens.revoked)
def close_tokens_sockets(token: Token, **kwargs: Any) -> None:
    close_sockets(token.user_id, token.session_key)
