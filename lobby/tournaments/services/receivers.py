"""What a sign-in, a seat link, a block, a ban or a closed account means for tournaments."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart_from
from accounts.models import User
from games.refusals import Refusal, RefusedError
from lobby.tournaments import queries
from lobby.tournaments.models import UNFINISHED, Side, Tournament
from lobby.tournaments.services import entering, lifecycle, organising, seasons


def adopt_entrants(guest: User, account: User, now: datetime) -> None:
    """A guest who signs in keeps each entry, and each result, that the account could have had."""
    for tournament_id in list(guest.entrants.values_list("tournament", flat=True)):
        with lifecycle.locked(tournament_id) as tournament:
            partners = tournament.entrants.filter(side__entrants__user=guest)
            is_barred = (
                not account.may_play(now)
                or partners.filter(user__in=kept_apart_from(account)).exists()
            )
            if tournament.entrants.filter(user=account).exists() or is_barred:
                entering.withdraw(guest, tournament_id, now)
            else:
                tournament.entrants.filter(user=guest).update(user=account)
                lifecycle.save(tournament, now)


def hand_over_entry(venue: str, leaver: User, taker: User, now: datetime, **signal: object) -> bool:
    if not leaver.entrants.filter(tournament=venue).exists():
        return False
    with lifecycle.locked(venue) as tournament:
        if tournament.entrants.filter(user=taker).exists():
            message = _("You have an entry of your own here. Use the link in another browser.")
            raise RefusedError(Refusal.NOT_ALLOWED, message)
        partners = tournament.entrants.filter(side__entrants__user=leaver)
        if partners.filter(user__in=kept_apart_from(taker)).exists():
            raise RefusedError(Refusal.NOT_ALLOWED, _("You can't join that table."))
        seasons.keep_together(tournament, leaver)
        tournament.entrants.filter(user=leaver).update(user=taker)
        lifecycle.save(tournament, now)
        return True


def leave_tournaments(player: User, now: datetime) -> None:
    """For someone who is banned or has closed their account. Their match is ended separately."""
    for tournament_id in list(queries.playing_in(player).values_list("pk", flat=True)):
        with lifecycle.locked(tournament_id) as tournament:
            if side := queries.side_of(player, tournament):
                entering.take_out(side, player, Side.Out.WITHDREW)
                lifecycle.save(tournament, now)
    run = Tournament.objects.filter(Q(organiser=player) | Q(deputy=player), status__in=UNFINISHED)
    for tournament_id in list(run.values_list("pk", flat=True)):
        with lifecycle.locked(tournament_id) as tournament:
            if any(one != player and one.may_play(now) for one in tournament.organisers):
                continue
            # One that is under way needs no organiser, unless it waits for them.
            if tournament.is_open:
                lifecycle.cancel(tournament, Tournament.Cancellation.ORPHANED, now)
            organising.set_paused(tournament, False, now)
            lifecycle.save(tournament, now)


def step_down(deputy: User, now: datetime) -> None:
    while tournament := deputy.tournaments_deputised.first():
        organising.name_deputy(tournament, None, now)


def dismiss_blocked_deputy(blocker: User, **signal: object) -> None:
    """Whichever of the two made the block."""
    apart = kept_apart_from(blocker)
    at_odds = Q(organiser=blocker, deputy__in=apart) | Q(deputy=blocker, organiser__in=apart)
    while tournament := Tournament.objects.filter(at_odds).first():
        organising.name_deputy(tournament, None, timezone.now())
