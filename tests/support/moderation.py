"""Moderators, reports and decided matches."""

from django.test import Client
from django.utils import timezone

from accounts.models import User
from dominoes_site.moderation import actions
from dominoes_site.moderation.models import Report
from games.services.endings import resign
from tests.support.matches import deal, make_user, new_match, reload, seconds


def decision(reason="A reason", moderator=None):
    return actions.Decision(moderator, reason, timezone.now())


def make_moderator(username=None):
    user = make_user(username)
    actions.appoint(user, decision())
    return User.objects.get(pk=user.pk)


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def make_report(reporter, accused, text="", match=None):
    fields = {"reporter": reporter, "accused": accused, "text": text, "match": match}
    return Report.objects.create(category="cheating", created_at=timezone.now(), **fields)


def resigned_match(winner, loser, lasting=5, ago=0, **options):
    end = timezone.now() - seconds(ago)
    start = end - seconds(lasting)
    match = deal(new_match(people=[winner, loser], now=start, **options), start)
    resign(match.id, loser.pk, end)
    return reload(match)
