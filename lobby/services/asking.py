"""Asking one player to a table, by a challenge or by an invite, and their saying no."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart_from
from accounts.models import User
from accounts.outbox.pushing import Kind, Words, held_back, push
from games.models import Match
from games.queries import live_match_of
from lobby import queries
from lobby.friends import invitable
from lobby.models import STANDS_FOR, Invite, Table
from lobby.services import joining, seating
from lobby.services.seating import LobbyError

#: A socket may be a hidden tab's. A page that somebody is looking at has this long to say so.
TIME_TO_SHOW = timedelta(seconds=10)


def challenge(
    player: User, other: User, setup: joining.Setup, now: datetime, *, rated: bool = False
) -> Table | Match:
    """Open a table that only the other may join. A newer challenge replaces an older one."""
    # One answer for both, so that nobody learns of a block from it.
    if other.pk in kept_apart_from(player) or not other.may_play(now):
        raise LobbyError(_("You can't challenge that player."))
    with seating.lobby_lock():
        if match := live_match_of(player):
            return match
        if rated:
            joining.require_rated_play(player, other, now)
        seating.require_room_for_bots([player, other], setup.turn_seconds is not None, now)
        seating.drop(Q(user=player, table__challenged=other, table__match=None))
        table = joining.open_private_table(
            player, setup, now, challenged=other, is_rated_challenge=rated
        )

        def words() -> tuple[str, str]:
            if rated:
                body = _("%(game)s, rated. You have ten minutes to answer.")
            elif table.clocked:
                body = _("%(game)s. You have ten minutes to answer.")
            else:
                body = _("%(game)s, with no clock. You have a week to answer.")
            title = _("%(name)s challenges you") % {"name": player.marked_name}
            return title, body % {"game": table.entry.name}

        if isinstance(table, Table):
            _notify(other, table, f"challenge-{player.username}", words, now)
        return table


def invite(sender: User, table_id: str, friend: User, now: datetime) -> Table:
    """Asking again while an invite stands does nothing."""
    with seating.lobby_lock():
        table = seating.load(table_id)
        if not (table.takes_invites_from(sender) and friend in invitable(sender, table, now)):
            raise LobbyError(_("You can’t invite that player to this table."))
        standing = queries.invites(now).filter(table=table, friend=friend)
        if friend.pk in table.sitters or standing.exists():
            return table
        seating.require_room_for_bots([*table.people, friend], table.clocked, now)
        terms = {"sender": sender, "expires_at": now + STANDS_FOR[table.clocked]}
        table.invites.update_or_create(friend=friend, defaults=terms)
        seating.announce(table, now)

        def words() -> tuple[str, str]:
            title = _("%(host)s invites you to play") % {"host": sender.marked_name}
            return title, str(table.entry.name)

        _notify(friend, table, f"invite-{table.pk}", words, now)
        return table


def decline(player: User, table_id: str) -> None:
    with seating.lobby_lock():
        asked = Table.objects.filter(pk=table_id, challenged=player, match=None)
        if asked.filter(status=Table.Status.OPEN).update(status=Table.Status.DECLINED):
            seating.end_challenge(seating.load(table_id), timezone.now())
        elif player.invites.filter(table=table_id).delete()[0]:
            seating.announce(seating.load(table_id), timezone.now(), player.pk)


def withdraw_all(player: User) -> None:
    """For someone who can no longer answer, or be answered."""
    with seating.lobby_lock():
        seating.drop(Q(table__challenged=player, table__match=None))
        Invite.objects.filter(Q(sender=player) | Q(friend=player)).delete()


def note_shown(player: User, now: datetime) -> None:
    """A page in view is asking them, so no notification need do so."""
    unsent = held_back(player, Kind.CHALLENGE, now)
    if unsent.exists() and not live_match_of(player):
        unsent.delete()


def _notify(player: User, table: Table, tag: str, words: Words, now: datetime) -> None:
    """Only what can wait until it is over is worth disturbing a match against the clock for."""
    if table.clocked and live_match_of(player):
        return
    push(
        player,
        Kind.CHALLENGE,
        tag=tag,
        url=table.get_absolute_url(),
        words=words,
        now=now,
        ttl=STANDS_FOR[table.clocked],
        delay=TIME_TO_SHOW if player.connections.exists() else timedelta(0),
    )
