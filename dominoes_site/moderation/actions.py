"""What moderators do. Each action commits together with its line in the log."""

from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import Group
from django.core.mail import send_mail
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from dominoes_site.moderation.models import Action, Report
from dominoes_site.moderation.removal import remove_from_play
from dominoes_site.moderation.rights import GROUP
from games.models import Match
from games.services.endings import abort_by_moderator
from ratings import hiding, voiding


class ModerationError(Exception):
    """Nothing was done. Its text is for the moderator."""


class Decision(NamedTuple):
    """Who, why and when."""

    moderator: User | None
    reason: str
    at: datetime

    def log(self, kind: Action.Kind, **details: object) -> None:
        Action.objects.create(
            kind=kind, moderator=self.moderator, reason=self.reason, created_at=self.at, **details
        )


def ban(
    player: User, until: datetime | None, decision: Decision, report: Report | None = None
) -> None:
    """Ban until then or for good, in place of any earlier ban, and uphold the report behind it."""
    if player == decision.moderator:
        raise ModerationError(_("You can't ban yourself."))
    with transaction.atomic():
        _update(player, banned_at=decision.at, banned_until=until, ban_reason=decision.reason)
        hiding.follow_account(player.pk)
        if report:
            _close(report, Report.Status.UPHELD)
        decision.log(Action.Kind.BAN, player=player, banned_until=until, report=report)
    remove_from_play(player, decision.at)


@transaction.atomic
def unban(player: User, decision: Decision) -> None:
    if not _row(player).exclude(banned_at=None).update(banned_at=None):
        raise ModerationError(_("This player is not banned."))
    _update(player, banned_until=None, ban_reason="")
    hiding.follow_account(player.pk)
    decision.log(Action.Kind.UNBAN, player=player)


def rename(player: User, name: str, decision: Decision) -> None:
    try:
        with transaction.atomic():
            _update(player, username=name)
            decision.log(Action.Kind.RENAME, player=player, old_name=player.username, new_name=name)
    except IntegrityError:
        raise ModerationError(_("A user with that username already exists.")) from None
    if player.email:
        # They sign in by name, so without this they could be locked out.
        text = _("A moderator has changed your username. From now on, sign in as: %(name)s")
        subject = _("Your Dominoes username has changed")
        transaction.on_commit(
            lambda: send_mail(subject, text % {"name": name}, None, [player.email]), robust=True
        )


@transaction.atomic
def abort(match: Match, decision: Decision) -> None:
    if not abort_by_moderator(match.id, decision.at):
        raise ModerationError(_("This match has already ended."))
    decision.log(Action.Kind.ABORT, match=match)


@transaction.atomic
def void(match: Match, decision: Decision) -> None:
    if not voiding.void(match.id, decision.at):
        raise ModerationError(_("This match is void already, or never moved a rating."))
    decision.log(Action.Kind.VOID, match=match)


@transaction.atomic
def close_report(report: Report, upheld: bool, decision: Decision) -> None:
    _close(report, Report.Status.UPHELD if upheld else Report.Status.DISMISSED)
    kind = Action.Kind.UPHOLD if upheld else Action.Kind.DISMISS
    decision.log(kind, report=report, player=report.accused)


@transaction.atomic
def appoint(player: User, decision: Decision) -> None:
    _update(player, is_staff=True)
    player.groups.add(Group.objects.get(name=GROUP))
    decision.log(Action.Kind.APPOINT, player=player)


@transaction.atomic
def revoke(player: User, decision: Decision) -> None:
    _update(player, is_staff=player.is_superuser)
    player.groups.remove(Group.objects.get(name=GROUP))
    decision.log(Action.Kind.REVOKE, player=player)


def _row(player: User) -> QuerySet[User]:
    return User.objects.filter(pk=player.pk, is_active=True)


def _update(player: User, **values: object) -> None:
    # Never `save()`, which would write back counters that a match has moved since they were read.
    if not _row(player).update(**values):
        raise ModerationError(_("This account has been closed."))


def _close(report: Report, status: Report.Status) -> None:
    if not Report.objects.filter(pk=report.pk, status=Report.Status.OPEN).update(status=status):
        raise ModerationError(_("This report has been closed already."))
