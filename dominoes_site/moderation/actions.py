"""What moderators do. Each action commits together with its line in the log."""

from datetime import datetime
from typing import NamedTuple

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import invitations, second_factors, tokens
from accounts.emails import notify
from accounts.models import Invitation, ReservedName, User
from dominoes_site.moderation.models import Action, Report, Welcome
from dominoes_site.moderation.removal import remove_from_play
from dominoes_site.moderation.rights import GROUP
from games.frames import topics
from games.models import Match, Phase
from games.services.endings import abort_by_moderator, mark_void
from lobby.tournaments.models import Tournament
from lobby.tournaments.services.organising import cancel_by_moderator, rename_by_moderator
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
    player: User,
    until: datetime | None,
    decision: Decision,
    report: Report | None = None,
    *,
    shortens: str | None = None,
) -> None:
    """Ban until then or for good, in place of any earlier ban, and uphold the report behind it.

    A ban that would have lasted longer gives way only if `shortens` is its `ban_mark`.
    """
    if player == decision.moderator:
        raise ModerationError(_("You can't ban yourself."))
    with transaction.atomic():
        stored = _locked(player)
        if until and stored.is_banned(until):
            if shortens is None:
                raise ModerationError(
                    _("Nothing was done: this would end sooner than the ban that is in force.")
                )
            _require_same_ban(stored, shortens)
        _update(player, banned_at=decision.at, banned_until=until, ban_reason=decision.reason)
        tokens.end_all(player)
        # Or a banned moderator could come back by one, under another name.
        invitations.withdraw_all_by(player, decision.at)
        hiding.follow_account(player.pk)
        if report:
            _close(report, Report.Status.UPHELD)
        decision.log(Action.Kind.BAN, player=player, banned_until=until, report=report)
    remove_from_play(player, decision.at)


@transaction.atomic
def unban(player: User, decision: Decision, *, lifts: str | None = None) -> None:
    """Lift the ban whose `ban_mark` is given, or else whichever there is."""
    stored = _locked(player)
    if stored.banned_at is None:
        raise ModerationError(_("This player is not banned."))
    if lifts is not None:
        _require_same_ban(stored, lifts)
    _update(player, banned_at=None, banned_until=None, ban_reason="")
    hiding.follow_account(player.pk)
    topics.changed(players=[player.pk])
    decision.log(Action.Kind.UNBAN, player=player)


def ban_mark(player: User) -> str:
    """Tells one ban of a player from the next."""
    return player.banned_at.isoformat() if player.banned_at else "none"


@transaction.atomic
def rename(player: User, name: str, decision: Decision) -> None:
    """Nobody can take the old name, until a moderator gives it back."""
    former = _locked(player).username
    try:
        _update(player, username=name)
    except IntegrityError:
        raise ModerationError(_("A user with that username already exists.")) from None
    ReservedName.reserve(former, None)
    ReservedName.release(name)
    decision.log(Action.Kind.RENAME, player=player, old_name=former, new_name=name)
    notify(
        player,
        gettext_lazy("Your %(site_name)s username has changed"),
        gettext_lazy("A moderator has changed your username. From now on, sign in as: %(name)s"),
        name=name,
    )


@transaction.atomic
def make_reset_link(player: User, decision: Decision) -> str:
    """The path at which a new password can be chosen for this account, once."""
    decision.log(Action.Kind.RESET, player=player)
    notify(
        player,
        gettext_lazy("A link to reset your %(site_name)s password was made"),
        gettext_lazy(
            "A moderator has made a link for choosing a new password for your account %(name)s. "
            "If you did not ask for one, change your password, and the link will stop working."
        ),
        name=player.username,
    )
    key = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return reverse("account_reset_password_from_key", kwargs=key)


@transaction.atomic
def abort(match: Match, decision: Decision) -> None:
    if not abort_by_moderator(match.id, decision.at):
        raise ModerationError(_("This match has already ended."))
    decision.log(Action.Kind.ABORT, match=match)


@transaction.atomic
def rename_tournament(tournament: Tournament, name: str, decision: Decision) -> None:
    former = rename_by_moderator(tournament.pk, name, decision.at)
    decision.log(Action.Kind.RETITLE, tournament=tournament, old_name=former, new_name=name)


@transaction.atomic
def cancel_tournament(tournament: Tournament, decision: Decision) -> None:
    if not cancel_by_moderator(tournament.pk, decision.at):
        raise ModerationError(_("This tournament is over."))
    decision.log(Action.Kind.CANCEL, tournament=tournament)


def void(match: Match, decision: Decision) -> None:
    if not _void([match.id], decision):
        raise ModerationError(_("This match is void already, or never moved a rating."))


def void_all(matches: QuerySet[Match], decision: Decision) -> int:
    """Void those that still stand, each with its own line in the log, and say how many."""
    if not (count := _void(list(matches.values_list("pk", flat=True)), decision)):
        raise ModerationError(_("There is no such match left to void."))
    return count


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


@transaction.atomic
def _void(match_ids: list[str], decision: Decision) -> int:
    # Matches are locked ahead of players, and these are the ones that have a result to take back.
    rated = Match.objects.filter(pk__in=match_ids, rated=True, phase=Phase.FINISHED, voided=False)
    for match_id in rated.order_by("pk").values_list("pk", flat=True):
        mark_void(match_id, decision.at)
    voided = dict.fromkeys(line.match_id for line in voiding.void_all(match_ids, decision.at))
    for match_id in voided:
        decision.log(Action.Kind.VOID, match_id=match_id)
    return len(voided)


def _require_same_ban(player: User, seen: str) -> None:
    if ban_mark(player) != seen:
        raise ModerationError(
            _("Nothing was done: their ban has changed since you opened this page. Read it first.")
        )


def _locked(player: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=player.pk)


def _row(player: User) -> QuerySet[User]:
    return User.objects.filter(pk=player.pk, is_active=True)


def _update(player: User, **values: object) -> None:
    # Never `save()`, which would write back counters that a match has moved since they were read.
    if not _row(player).update(**values):
        raise ModerationError(_("This account has been closed."))


def _close(report: Report, status: Report.Status) -> None:
    if not Report.objects.filter(pk=report.pk, status=Report.Status.OPEN).update(status=status):
        raise ModerationError(_("This report has been closed already."))


@transaction.atomic
def write_welcome(moderator: User, text: str, contact: str, now: datetime) -> None:
    shown = Welcome.current()
    if (text, contact) != (shown.text, shown.contact):
        Welcome.objects.update_or_create(pk=shown.pk, defaults={"text": text, "contact": contact})
        written = f"{text}\n{contact}".strip() or "Emptied."
        Decision(moderator, written, now).log(Action.Kind.WELCOME)


@transaction.atomic
def invite(moderator: User | None, seed: str, note: str, now: datetime) -> Invitation:
    invitation, is_new = invitations.make(seed, note, moderator, now)
    if is_new:
        # Not the note, which must go when the account that it names is closed.
        Decision(moderator, str(invitation), now).log(Action.Kind.INVITE)
    return invitation


@transaction.atomic
def withdraw(invitation: Invitation, decision: Decision) -> None:
    if not invitations.usable(decision.at).filter(pk=invitation.pk).update(is_withdrawn=True):
        raise ModerationError("This invitation has just been used or withdrawn.")
    decision._replace(reason=f"{invitation}: {decision.reason}").log(Action.Kind.WITHDRAW)


@transaction.atomic
def remove_second_factors(player: User, decision: Decision) -> bool:
    """Whether there were any."""
    removed, _kinds = second_factors.of(player).delete()
    if removed:
        decision.log(Action.Kind.RESCUE, player=player)
        second_factors.tell_of_change(player)
    return bool(removed)
