"""Where a player's friends are. Nobody but a friend may be shown this."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.follows import followed_by, friends_of
from accounts.models import User, under_a_ban
from games.models import Connection, Kind, Match, Seat
from lobby.models import Table


class Friend(NamedTuple):
    user: User
    is_here: bool = False
    is_playing: bool = False
    #: In a clocked match against people, where no challenge reaches them.
    is_engaged: bool = False
    #: Only ever a public match, since any other's address is its key.
    to_watch: Match | None = None


def invitable(sender: User, table: Table, now: datetime) -> QuerySet[User]:
    """Their friends, and the bots that they follow, since a program follows nobody back."""
    friends = friends_of(sender, now)
    if table.is_listed:
        return friends.exclude(is_bot=True)
    is_free_bot = Q(is_bot=True) & ~under_a_ban(now)
    return followed_by(sender).filter(Q(pk__in=friends.values("pk")) | is_free_bot)


def locate(friends: Iterable[User]) -> list[Friend]:
    """Those on the site first. Someone who hides looks just like someone who is away."""
    friends = list(friends)
    shown = [friend.pk for friend in friends if not friend.hides_presence]
    sockets = Connection.objects.filter(user__in=shown)
    here = set(sockets.values_list("user", flat=True))
    live = sockets.filter(match__isnull=False, match__ended_at=None)
    playing = set(live.values_list("user", flat=True)) if here else set()
    seats = Seat.objects.filter(user__in=here, engaged=True).select_related("match")
    engaged = {seat.user_id: seat.match for seat in seats.only("user", "match__kind")}

    def one(user: User) -> Friend:
        if match := engaged.get(user.pk):
            return Friend(user, True, True, True, match if match.kind == Kind.PUBLIC else None)
        return Friend(user, user.pk in here, user.pk in playing)

    return sorted(map(one, friends), key=lambda friend: (not friend.is_here, friend.is_playing))
