"""Telling those who have asked that a rated table is waiting for their game."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.outbox.models import Subscription, Switches
from accounts.outbox.pushing import Kind, push
from games.catalogue import CATALOGUE
from games.models import Connection, Seat
from lobby import queries
from lobby.waiting import SHORT_WAIT, Company, openings

BETWEEN_ALERTS = timedelta(hours=1)
#: A table is news only for this long, so one that stays open all day calls nobody twice.
NEWS_FOR = timedelta(minutes=1)
#: One sweep tells no more than this, so that it stays short.
TOLD_AT_ONCE = 50


def send_alerts(now: datetime) -> None:
    """Only for a table that has not filled within a short wait of someone sitting down."""
    lately = (now - SHORT_WAIT - NEWS_FOR, now - SHORT_WAIT)
    news = set(queries.public_tables().filter(used_at__range=lately).values_list("pk", flat=True))
    if not news:
        return
    waiting = [one for one in openings(now) if one.is_rated and one.table_id in news]
    games, told = {one.game for one in waiting}, 0
    for user_id, wanted in _due(now).values_list("user", "alert_games") if games else ():
        if games.isdisjoint(wanted) or told == TOLD_AT_ONCE:
            continue
        player = User.objects.get(pk=user_id)
        tables = Company.of(player, [one for one in waiting if one.game in wanted], now).openings
        if tables:
            _alert(player, tables[0].game, now)
            told += 1


def _due(now: datetime) -> QuerySet[Switches]:
    """Of those who can be reached, and are neither on the site nor in a match."""
    return (
        Switches.objects.filter(Q(alerted_at=None) | Q(alerted_at__lte=now - BETWEEN_ALERTS))
        .filter(user__in=Subscription.objects.values("user"))
        .exclude(alert_games=[])
        .exclude(user__is_bot=True)
        .exclude(user__in=Connection.objects.values("user"))
        .exclude(user__in=Seat.objects.filter(engaged=True).values("user"))
    )


@transaction.atomic
def _alert(player: User, game: str, now: datetime) -> None:
    def words() -> tuple[str, str]:
        title = _("A rated table is waiting for %(game)s") % {"game": CATALOGUE[game].name}
        return title, _("Join it from the lobby.")

    # Of two sweeps at once, only one makes this update.
    if _due(now).filter(user=player).update(alerted_at=now):
        push(player, Kind.WAITING, tag="waiting", url=reverse("lobby:index"), words=words, now=now)
