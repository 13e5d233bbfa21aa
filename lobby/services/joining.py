"""Opening tables, sitting down at them and getting up."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from math import ceil
from typing import NamedTuple, TypedDict, Unpack

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import guest_names
from accounts.bans import BOTS_NOTICE, require_good_standing
from accounts.blocks import kept_apart_from
from accounts.models import User
from games import store
from games.engine import Rules
from games.models import TURN_SECONDS, Match
from games.queries import live_match_of, lobby_barred_until
from games.quick_forfeits import BAR_NOTICE, barred_opponents
from lobby import queries
from lobby.models import Booking, Queue, Table
from lobby.services.seating import (
    AFTER_A_REQUEST,
    AT_PUBLIC_TABLE,
    GONE_TO_PLAY,
    LobbyError,
    announce,
    drop,
    load,
    lobby_lock,
    require_room_for_bots,
    settle,
    sit,
    unlist_others,
)


class Setup(NamedTuple):
    """What a private table plays. With no `turn_seconds` it has no clock."""

    rules: Rules
    length: str
    turn_seconds: int | None

    @property
    def fields(self) -> dict[str, object]:
        return {
            "game": self.rules.key,
            "options": dict(self.rules.options),
            "length": self.length,
            "clocked": self.turn_seconds is not None,
            "turn_seconds": self.turn_seconds or TURN_SECONDS[0],
        }


class Terms(TypedDict, total=False):
    """Whom a private table is for. Each is a field of `Table`."""

    waits_for_host: bool
    is_listed: bool
    challenged: User | None
    is_rated_challenge: bool


USUAL_TERMS = Terms(waits_for_host=False, is_listed=False, challenged=None)


def find_match(player: User, queues: Sequence[Queue], now: datetime) -> Table | Match:
    """Sit at a table in each of these queues, and in no other, until one of them starts."""
    with lobby_lock():
        if match := live_match_of(player):
            return match
        _require_lobby_access(player, now)
        drop(GONE_TO_PLAY)
        own = {table.queue: table for table in queries.public_tables_of(player)}
        drop(Q(user=player, table__in=[own[queue] for queue in own.keys() - queues]))
        nearest = queries.nearest_tables(player, now)
        # Those that this player would fill come first: the largest, and then the oldest.
        filling = [
            nearest[one] for one in queues if one in nearest and nearest[one].free_seats == 1
        ]
        filling.sort(key=lambda table: (-table.rules.seats, table.created_at))
        for queue in dict.fromkeys([*(table.queue for table in filling), *queues]):
            if queue not in own:
                table = nearest.get(queue) or _new_table(now, **queue._asdict())
                own[queue] = table = load(table.pk)
                sit(table, player, table.empty_seats[0], now)
                if isinstance(outcome := settle(table, now), Match):
                    return outcome
        return load(own[queues[0]].pk)


def accept_computers(player: User, table_id: str, now: datetime) -> Table | Match:
    """Agree to computers in a public table's empty seats. It starts once all there have agreed."""
    with lobby_lock():
        drop(GONE_TO_PLAY)
        own = Booking.objects.filter(AT_PUBLIC_TABLE, table=table_id, user=player)
        if own.update(accepts_computers=True):
            return settle(load(table_id), now)
        return live_match_of(player) or load(table_id)


def open_private_table(
    player: User, setup: Setup, now: datetime, *, name: str = "", **terms: Unpack[Terms]
) -> Table | Match:
    fields = {**setup.fields, **USUAL_TERMS, **terms}
    with lobby_lock():
        if match := live_match_of(player):
            return match
        require_good_standing(player, now)
        if player.is_bot and not fields["challenged"]:
            raise LobbyError(BOTS_NOTICE)
        # Pressing the button again leads to the same invitation.
        alike = queries.tables_of(player).filter(is_private=True, match=None, **fields)
        table = next((one for one in alike if one.bookings.all()[0].user_id == player.pk), None)
        if table is None:
            table = _new_table(now, is_private=True, **fields)
            sit(table, player, 0, now)
        if table.is_listed:
            unlist_others(player, table, now)
        take_name(player, name, User.objects.filter(bookings__table=table))
        return settle(table, now)


def join_table(
    player: User, table_id: str, now: datetime, *, seat: int | None = None, name: str = ""
) -> Table | Match:
    """Sit down or, at a private table, change one's seat or name, or gather the group again."""
    with lobby_lock():
        if match := live_match_of(player):
            return match
        drop(GONE_TO_PLAY)
        table = load(table_id)
        if not table.is_private:
            return _join_public(table, player, now)
        require_good_standing(player, now)
        if table.match_id and not table.is_open:
            last = store.load(table.match_id)
            if last.seat_of(player.pk):
                if last.is_live:
                    return last
                table = _reopen(table, last, player, now)
        return _join_private(table, player, seat, name, now)


def rename(player: User, table_id: str, name: str) -> None:
    with lobby_lock():
        take_name(player, name, User.objects.filter(bookings__table=table_id))
        announce(load(table_id), timezone.now())


def leave_table(player: User, table_id: str | None = None) -> None:
    """Get up from that table, or from every one. To leave one public table is to leave them all."""
    with lobby_lock():
        if queries.public_tables_of(player).filter(pk=table_id).exists():
            drop(Q(user=player) & AT_PUBLIC_TABLE)
        else:
            drop(Q(user=player, table=table_id) if table_id else Q(user=player))


def _new_table(now: datetime, **fields: object) -> Table:
    return Table.objects.create(created_at=now, used_at=now, **fields)


def _join_public(table: Table, player: User, now: datetime) -> Table | Match:
    sitters = set(table.sitters)
    if player.pk in sitters:
        return table
    _require_lobby_access(player, now)
    _require_room(table, player)
    if table.is_rated and sitters & barred_opponents(player, now):
        raise LobbyError(BAR_NOTICE)
    drop(AT_PUBLIC_TABLE & Q(user=player, table__game=table.game, table__length=table.length))
    sit(table, player, table.empty_seats[0], now)
    return settle(table, now)


def _join_private(
    table: Table, player: User, seat: int | None, name: str, now: datetime
) -> Table | Match:
    own = next((booking for booking in table.bookings.all() if booking.user_id == player.pk), None)
    if own is None:
        _require_room(table, player)
        if player.is_guest and table.is_listed:
            raise LobbyError(_("Sign in to join a table that is listed in the lobby."))
        if player.is_bot and table.is_listed:
            raise LobbyError(BOTS_NOTICE)
        require_room_for_bots([*table.people, player], table.clocked, now)
        if table.is_rated_challenge:
            require_rated_play(player, table.bookings.all()[0].user, now)
        table.invites.filter(friend=player).delete()
    if seat is not None and seat not in table.empty_seats and not (own and own.seat == seat):
        raise LobbyError(_("That seat is taken. Choose another."))
    take_name(player, name, User.objects.filter(bookings__table=table))
    table.has_chosen_seats |= seat is not None
    table.removed = [pk for pk in table.removed if pk != player.pk]
    if own is None:
        sit(table, player, table.empty_seats[0] if seat is None else seat, now)
    elif seat is not None:
        own.seat = seat
        own.save(update_fields=["seat"])
    Booking.objects.filter(table=table, user=player).update(present_until=now + AFTER_A_REQUEST)
    return settle(table, now)


def _reopen(table: Table, last: Match, player: User, now: datetime) -> Table:
    """Everyone keeps their seat, and is away until they come."""
    seated: set[int] = set()
    for seat in sorted(last.seat_list, key=lambda one: (one.user != player, one.index)):
        user = User.objects.filter(seats=seat).first()
        if user and user.may_play(now) and not seated & kept_apart_from(user):
            seated.add(user.pk)
    for seat in sorted(last.seat_list, key=lambda one: one.index != last.host_seat):
        if seat.user_id == player.pk:
            sit(table, player, seat.index, now)
        elif seat.user_id in seated:
            table.bookings.create(
                user_id=seat.user_id, seat=seat.index, present_until=last.created_at
            )
    table.computers = {str(seat.index): seat.level for seat in last.seat_list if not seat.user_id}
    table.status, table.has_chosen_seats, table.challenged = Table.Status.OPEN, True, None
    table.is_listed = False
    table.invites.all().delete()
    table.save()
    return load(table.pk)


def _require_room(table: Table, player: User) -> None:
    if table.status in (Table.Status.CANCELLED, Table.Status.DECLINED):
        raise LobbyError(_("That table was cancelled."))
    if not table.is_open or not table.free_seats:
        raise LobbyError(_("That table is full: somebody else got there first."))
    is_shunned = set(table.sitters) & kept_apart_from(player)
    if is_shunned or table.challenged_id not in (None, player.pk):
        raise LobbyError(_("You can't join that table."))


def _require_lobby_access(player: User, now: datetime) -> None:
    require_good_standing(player, now)
    if player.is_guest:
        raise LobbyError(_("Sign in to play at a public table."))
    if player.is_bot:
        raise LobbyError(BOTS_NOTICE)
    if until := lobby_barred_until(player, now):
        seconds = ceil((until - now).total_seconds())
        message = ngettext(
            "You missed the start of two matches. You can find another in %(seconds)d second.",
            "You missed the start of two matches. You can find another in %(seconds)d seconds.",
            seconds,
        )
        raise LobbyError(message % {"seconds": seconds})


def require_rated_play(player: User, other: User, now: datetime) -> None:
    if player.is_bot or other.is_bot:
        raise LobbyError(_("A match with a bot is never rated."))
    _require_lobby_access(player, now)
    if notice := queries.why_not_rated(player, other, now):
        raise LobbyError(notice)


def take_name(player: User, name: str, company: Iterable[User]) -> None:
    """A guest has one name everywhere, so it must be theirs alone here and at their tables."""
    name = name or player.guest_name
    if not (player.is_guest and name):
        return
    fellows = [
        *company,
        *User.objects.filter(bookings__table__in=queries.tables_of(player)),
        *User.objects.filter(
            seats__match__in=player.seats.filter(match__ended_at=None).values("match")
        ),
    ]
    taken = {
        guest_names.likeness(one.guest_name or one.username) for one in fellows if one != player
    }
    if guest_names.likeness(name) in taken:
        raise LobbyError(_("Someone you are playing with has that name. Choose another."))
    player.guest_name = name
    player.save(update_fields=["guest_name"])
