"""Arranging ratings and histories."""

from django.utils import timezone

from games.services.endings import resign
from ratings import hiding, tally
from ratings.models import Rating
from ratings.voiding import void_all
from tests.support.matches import deal, make_user, new_match, reload


def rated(username=None, game="duel", *, user=None, **scores):
    """An account with a rating that no match is behind."""
    user = user or make_user(username)
    Rating.objects.create(user=user, game=game, **{"wins": 1} | scores)
    tally.recount()
    return user


def beat(winner, loser, game="duel", **options):
    """A real match, which the loser resigns."""
    match = deal(new_match(game, [winner, loser], **options))
    resign(match.id, loser.pk, options.get("now") or timezone.now())
    return reload(match)


def ban(user, until=None):
    user.banned_at, user.banned_until, user.ban_reason = timezone.now(), until, "A private reason"
    user.save()
    hiding.follow_account(user.pk)


def close(user):
    user.is_active = False
    user.save()
    hiding.follow_account(user.pk)


def void(match_id, now):
    return void_all([match_id], now)
