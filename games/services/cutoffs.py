"""Knowing when the way to the site failed: everyone at a table was cut off at once.

The site's pulses can't show that, but its sockets can. Someone who leaves sends a closing frame.
Someone who is cut off drops without one of their own, or stops answering pings.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import User
from games.models import Connection, Match

#: People who are cut off within this of each other are taken to share a cause.
TOGETHER = timedelta(seconds=10)
#: A ping that is unanswered for less than this may only be slow.
SILENCE = timedelta(seconds=1)
#: After this, people who have not been seen since are simply not there.
REMEMBERED_FOR = timedelta(hours=1)
#: Nothing tells when such an outage ends. Grace periods are renewed for this long after it began.
LASTS_FOR = timedelta(seconds=45)


def note_drop(connection: Connection, now: datetime) -> None:
    """A socket that its player has since replaced says nothing about them."""
    player = User.objects.filter(pk=connection.user_id)
    player.exclude(connections__opened_at__gt=connection.opened_at).update(cut_off_at=now)


def note_return(player: User) -> None:
    if player.cut_off_at:
        User.objects.filter(pk=player.pk).update(cut_off_at=None)


@transaction.atomic
def note_silences(process_id: str, silences: Mapping[str, datetime]) -> None:
    """Record which of a process's sockets owe an answer to a ping, and since when."""
    Connection.objects.filter(process=process_id).exclude(silent_since=None).update(
        silent_since=None
    )
    for connection_id, since in silences.items():
        Connection.objects.filter(pk=connection_id).update(silent_since=since)


def everyone_cut_off_at(match: Match, now: datetime) -> datetime | None:
    """When the last person at the table was cut off, if they all were, together."""
    if not (match.is_live and match.engages):
        return None
    people = User.objects.filter(pk__in=[seat.user_id for seat in match.people])
    drops = dict(people.values_list("pk", "cut_off_at"))
    sockets = Connection.objects.filter(pk__in=list(match.connected), user__in=list(drops))
    silences = list(sockets.values_list("user", "silent_since"))
    connected = {user_id for user_id, _ in silences}
    found = [since for _, since in silences] + [drops[pk] for pk in drops.keys() - connected]
    moments = [moment for moment in found if moment]
    if not moments or len(moments) < len(found):
        return None
    first, last = min(moments), max(moments)
    if last - first > TOGETHER or abs(now - last) >= REMEMBERED_FOR:
        return None
    # Two phones that were put away together must not hold up a tournament that others can reach.
    neighbours = Connection.objects.filter(match__venue=match.venue, opened_at__gt=last)
    return None if now - last >= LASTS_FOR and neighbours.exists() else last


def may_still_last(match: Match, cut_off_at: datetime, now: datetime) -> bool:
    """A tournament would only seat its players again, so their match may as well wait."""
    return (match.is_arranged and not match.is_dealt) or now - cut_off_at < LASTS_FOR
