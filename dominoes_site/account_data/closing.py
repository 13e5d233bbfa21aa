"""Closing an account. Its row stays, without a name, so that opponents' histories stay whole."""

import re
import secrets
from contextlib import suppress
from datetime import datetime
from string import punctuation
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q, QuerySet
from kombu.exceptions import OperationalError

from accounts import follows, recovery, second_factors, tokens
from accounts.models import Block, Invitation, ReservedName, User
from accounts.outbox.models import Switches
from accounts.usernames import CLOSED_PREFIX
from dominoes_site.account_data.tasks import delete_sessions
from dominoes_site.moderation.models import Action, Evidence, JudgedSeat
from dominoes_site.moderation.removal import remove_from_play
from lobby.tournaments.services.receivers import step_down
from ratings import hiding

REDACTED = "[closed account]"


def close_account(player: User, now: datetime) -> None:
    # First, so that nothing can seat them again while they are being unseated.
    _anonymise(player.pk, now)
    remove_from_play(player, now)
    step_down(player, now)
    # If the queue is down they are left to expire.
    with suppress(OperationalError):
        delete_sessions.delay(player.pk)


@transaction.atomic
def _anonymise(user_id: int, now: datetime) -> None:
    player = User.objects.select_for_update(no_key=True).get(pk=user_id)
    if player.is_banned(now):
        ReservedName.reserve(player.username, player.banned_until)
    _redact_mentions(player)
    player.actions_received.update(old_name="", new_name="")
    EmailAddress.objects.filter(user=player).delete()
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    follows.end_all(player)
    player.outbox.all().delete()
    recovery.end(player)
    second_factors.of(player).delete()
    tokens.end_all(player)
    Invitation.objects.filter(used_by=player).delete()
    player.subscriptions.all().delete()
    Switches.objects.filter(user=player).delete()
    player.attempts.all().delete()
    Evidence.objects.filter(rating__user=player).delete()
    JudgedSeat.objects.filter(seat__user=player).delete()
    player.groups.clear()
    player.user_permissions.clear()
    User.objects.filter(pk=user_id).update(
        username=CLOSED_PREFIX + secrets.token_hex(10),
        password=make_password(None),
        email="",
        first_name="",
        last_name="",
        last_login=None,
        cut_off_at=None,
        hides_presence=False,
        is_active=False,
        is_staff=False,
        is_superuser=False,
        banned_at=None,
        banned_until=None,
        ban_reason="",
        language="",
        browser_language="",
        picture="",
        colour="",
    )
    hiding.follow_account(user_id)


def _redact_mentions(player: User) -> None:
    """A name can be an everyday word, so it is looked for only in what is about this player."""
    addresses = {player.email} - {""}
    names = {player.username, *player.actions_received.values_list("old_name", flat=True)} - {""}
    about_matches = Action.objects.filter(player=None, match__in=player.seats.values("match"))
    # Longest first, since an address often holds the name.
    for name in sorted(addresses | names, key=len, reverse=True):
        _redact(name, player.reports_received.all(), "text")
        _redact(name, player.actions_received.all(), "reason")
        _redact(name, about_matches, "reason")
    for address in addresses:
        _redact(address, player.reports_made.all(), "text")


def _redact(name: str, rows: QuerySet[Any], field: str) -> None:
    mention = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)

    def redact_word(found: re.Match[str]) -> str:
        word, bare = found[0], found[0].strip(punctuation)
        redacted = mention.sub(REDACTED, word)
        is_longer = redacted != word and len(bare) > len(name)
        # "ann-marie" is not a mention of ann, if it is somebody else's name.
        return word if is_longer and User.named(bare).exists() else redacted

    for pk, text in rows.filter(**{f"{field}__icontains": name}).values_list("pk", field):
        rows.filter(pk=pk).update(**{field: re.sub(r"\S+", redact_word, text)})
