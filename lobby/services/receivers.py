"""What a sign-in, a seat link, a block or a rematch means for tables."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart_from
from accounts.models import User
from games.frames import topics
from games.models import Match
from games.refusals import Refusal, RefusedError
from lobby import queries
from lobby.models import Booking, Invite, Table
from lobby.services import seating


def adopt_booking(guest: User, account: User) -> None:
    """A guest who signs in while waiting keeps each booking that the account could have taken."""
    with seating.lobby_lock():
        for table in queries.tables_of(guest):
            if table.bookings.filter(user=account).exists() or not account.may_play(timezone.now()):
                seating.drop(Q(user=guest, table=table))
            else:
                table.bookings.filter(user=guest).update(user=account)
                _part(table, account)
                seating.announce(table, timezone.now())


def hand_over_booking(
    venue: str, leaver: User, taker: User, now: datetime, **signal: object
) -> bool:
    """Someone who lost their booking may have sat down again, and gives up that second one."""
    if not Table.objects.filter(pk=venue).exists():
        return False
    with seating.lobby_lock():
        bookings = Booking.objects.filter(table=venue)
        if has_booking := bookings.filter(user=leaver).exists():
            if bookings.filter(user__in=kept_apart_from(taker)).exists():
                raise RefusedError(Refusal.NOT_ALLOWED, _("You can't join that table."))
            bookings.filter(user=taker).delete()
            bookings.filter(user=leaver).update(
                user=taker, present_until=now + seating.AFTER_A_REQUEST
            )
        Table.objects.filter(pk=venue).update(used_at=now)
        seating.announce(seating.load(venue), now)
        return has_booking


def follow_block(blocker: User, **signal: object) -> None:
    """If two who are now kept apart are waiting at one table, one of them gets up."""
    with seating.lobby_lock():
        for table in queries.tables_of(blocker):
            _part(table, blocker)
        shunned = kept_apart_from(blocker)
        asked = Q(table__challenged=blocker, user__in=shunned)
        seating.drop(asked | Q(table__challenged__in=shunned, user=blocker))
        invited = Q(friend=blocker, sender__in=shunned) | Q(friend__in=shunned, sender=blocker)
        invites = Invite.objects.filter(invited)
        topics.changed(topics.LOBBY, players=list(invites.values_list("friend", flat=True)))
        invites.delete()


def follow_rematch(ended_id: str, rematch: Match, **signal: object) -> None:
    """A table's link leads to its group's latest match."""
    with seating.lobby_lock():
        if table := Table.objects.filter(match=ended_id).first():
            seating.close_for(table, rematch, rematch.created_at)


def _part(table: Table, player: User) -> None:
    """Blocking is no way to throw someone off a table, unless it is your own private one."""
    bookings, shunned = list(table.bookings.all()), kept_apart_from(player)
    if unwelcome := [booking.user_id for booking in bookings if booking.user_id in shunned]:
        if hosts_it := table.is_private and bookings[0].user_id == player.pk:
            # They are told what anyone is whom a host takes off, and nothing of the block.
            table.removed += unwelcome
            table.save(update_fields=["removed"])
        seating.drop(Q(table=table, user__in=unwelcome if hosts_it else [player.pk]))
