"""Where a player's friends are. Nobody but a friend may be shown this."""

from collections.abc import Iterable
from typing import NamedTuple

from accounts.models import User
from games.models import Connection, Kind, Match, Seat


class Friend(NamedTuple):
    user: User
    is_here: bool = False
    is_playing: bool = False
    #: In a clocked match against people, where no challenge reaches them.
    is_engaged: bool = False
    #: Only ever a public match, since any other's address is its key.
    to_watch: Match | None = None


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
