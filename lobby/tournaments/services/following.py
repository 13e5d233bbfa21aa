"""Keeping tournaments in step with what happens to accounts, and with moderators' decisions."""

from datetime import datetime

from accounts.blocks import kept_apart_from
from accounts.models import User
from games.models import EndReason
from lobby.tournaments import queries
from lobby.tournaments.models import UNFINISHED, Side
from lobby.tournaments.services import core, entering, organising


def adopt_entrants(guest: User, account: User, now: datetime) -> None:
    """A guest who signs in keeps each entry, and each result, that the account could have had."""
    for tournament_id in list(guest.entrants.values_list("tournament", flat=True)):
        with core.locked(tournament_id) as tournament:
            partners = tournament.entrants.filter(side__entrants__user=guest)
            is_barred = (
                not account.may_play(now)
                or partners.filter(user__in=kept_apart_from(account)).exists()
            )
            if tournament.entrants.filter(user=account).exists() or is_barred:
                entering.withdraw(guest, tournament_id, now)
            else:
                tournament.entrants.filter(user=guest).update(user=account)
                core.save(tournament, now)


def leave_tournaments(player: User, now: datetime) -> None:
    """For someone who is banned or has closed their account. Their match is ended separately."""
    for tournament_id in list(queries.playing_in(player).values_list("pk", flat=True)):
        with core.locked(tournament_id) as tournament:
            if side := queries.side_of(player, tournament):
                entering.take_out(side, player, Side.Out.WITHDREW)
                core.save(tournament, now)
    organised = player.tournaments_organised.filter(status__in=UNFINISHED)
    for tournament_id in list(organised.values_list("pk", flat=True)):
        # One that is under way needs no organiser, unless it waits for them.
        with core.locked(tournament_id) as tournament:
            if tournament.is_open:
                core.cancel(tournament, now)
            organising.set_paused(tournament, False, now)
            core.save(tournament, now)


def rename_by_moderator(tournament_id: str, name: str, now: datetime) -> str:
    """Returns the name that it had."""
    with core.locked(tournament_id) as tournament:
        former, tournament.name = tournament.name, name
        core.save(tournament, now)
        core.tell_entrants(tournament)
        return former


def cancel_by_moderator(tournament_id: str, now: datetime) -> bool:
    """False if it was over already."""
    with core.locked(tournament_id) as tournament:
        if tournament.is_over:
            return False
        core.cancel(tournament, now, EndReason.MODERATOR)
        core.save(tournament, now)
        return True
