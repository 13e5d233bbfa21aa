"""How many matches a bot account may play. A bot is never engaged, so these hold it instead."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Match

#: With a clock, and as many again with none, so that those which drag on crowd out no others.
#: All of them together must leave room in `realtime.limits.SOCKETS_A_PLAYER`.
AT_ONCE = 8
#: So that one person can't keep a bot from everyone else.
WITH_ONE_PLAYER = 3
WITH_BOTS_AT_ONCE = 2
WITH_BOTS_A_DAY = 50


def obstacle(players: Collection[User], clocked: bool, now: datetime) -> str:
    """Why these accounts and guests can't start one more match together, if a bot is why."""
    for bot in (player for player in players if player.is_bot):
        others = [player for player in players if player != bot]
        if words := _limit_reached(bot, others, clocked, now):
            return words % {"name": bot.username}
    return ""


def _limit_reached(bot: User, others: list[User], clocked: bool, now: datetime) -> str:
    matches = Match.objects.filter(seats__user=bot)
    live = matches.filter(ended_at=None)
    if live.filter(clocked=clocked).count() >= AT_ONCE:
        return _("The bot %(name)s is playing as many matches as it may. Try again later.")
    if any(live.filter(seats__user=other).count() >= WITH_ONE_PLAYER for other in others):
        return _(
            "The bot %(name)s has as many matches with one player as it may. Finish one first."
        )
    if not any(other.is_bot for other in others):
        return ""
    if _count_with_bots(live, bot) >= WITH_BOTS_AT_ONCE:
        return _("The bot %(name)s is playing as many other bots as it may. Try again later.")
    today = matches.filter(created_at__gt=now - timedelta(days=1))
    if _count_with_bots(today, bot) >= WITH_BOTS_A_DAY:
        return _("The bot %(name)s has played other bots as often as it may in one day.")
    return ""


def _count_with_bots(matches: QuerySet[Match], bot: User) -> int:
    rivals = User.objects.filter(is_bot=True).exclude(pk=bot.pk)
    return matches.filter(seats__user__in=rivals).distinct().count()
