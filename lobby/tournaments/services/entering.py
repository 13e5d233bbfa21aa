"""Entering a tournament, and going out of one."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.blocks import kept_apart_from
from accounts.models import User
from accounts.standing import require_good_standing
from games.frames import pushes
from games.models import EndReason
from games.services import changes, endings
from lobby.services import LobbyError
from lobby.services.naming import take_name
from lobby.tournaments import queries
from lobby.tournaments.models import MOST_SIDES, Entrant, Pairing, Side, Tournament
from lobby.tournaments.services import core, results


def enter(
    player: User, tournament_id: str, now: datetime, *, name: str = "", invitation: str = ""
) -> None:
    """Enter, come back, join the partner whose `invitation` it is, or change a guest's name."""
    require_good_standing(player, now)
    with core.locked(tournament_id) as tournament:
        side = queries.side_of(player, tournament)
        if side is None or side.out or tournament.is_over:
            side = _admit(tournament, player, side, now)
        if invitation and invitation != side.invitation:
            _join_partner(tournament, player, side, invitation)
        take_name(player, name, User.objects.filter(entrants__tournament=tournament))
        core.save(tournament, now)
        pushes.refresh_notices([player.pk])


def withdraw(player: User, tournament_id: str, now: datetime) -> None:
    """Leave for the rounds to come, and resign any match of this one."""
    with core.locked(tournament_id) as tournament:
        side = queries.side_of(player, tournament)
        if side is None or side.out or tournament.is_over:
            return
        take_out(side, player, Side.Out.WITHDREW)
        pairing = queries.undecided(tournament).filter(appearances__side=side.pk).first()
        if pairing:
            _resign(pairing, player, now)
        results.collect(tournament, now)
        core.save(tournament, now)


def take_out(side: Side, player: User, why: Side.Out) -> None:
    """A pair that has been in a round goes out together. Until then, the partner stays in."""
    pushes.refresh_notices(one.pk for one in side.players)
    if not side.appearances.exists():
        if len(side.players) > 1:
            # Whoever leaves has seen the link, and must not come back by it unasked.
            Side.objects.filter(pk=side.pk).update(invitation=Side().invitation)
            entrant = side.entrants.filter(user=player)
            side = Side.objects.create(tournament_id=side.tournament_id)
            entrant.update(side=side)
        if why == Side.Out.WITHDREW:
            Side.objects.filter(pk=side.pk).delete()
            return
    side.out = why
    side.save(update_fields=["out"])


def require_room(tournament: Tournament, side: Side | None) -> None:
    """A side that has been in a round keeps its line in the standings, and so its room."""
    if side and side.appearances.exists():
        return
    uncounted = tournament.sides.exclude(out="").filter(appearances=None)
    if tournament.entrants.exclude(side__in=uncounted).count() >= MOST_SIDES * tournament.side_size:
        raise LobbyError(_("This tournament is full."))


def _admit(tournament: Tournament, player: User, side: Side | None, now: datetime) -> Side:
    if tournament.is_over:
        raise LobbyError(_("This tournament is over."))
    if side and side.out == Side.Out.REMOVED:
        raise LobbyError(_("The organiser took you out of this tournament."))
    if not tournament.takes_entrants:
        raise LobbyError(_("It is too late to enter this tournament."))
    if player.is_guest and tournament.is_listed:
        raise LobbyError(_("Sign in to enter a tournament that is listed in the lobby."))
    require_room(tournament, side)
    if side is None:
        side = Side.objects.create(tournament=tournament)
        Entrant.objects.create(tournament=tournament, side=side, user=player, entered_at=now)
    else:
        bring_back(side, now)
    return side


def bring_back(side: Side, now: datetime) -> None:
    if not all(player.may_play(now) for player in side.players):
        raise LobbyError(_("That side has a player who can no longer play."))
    side.out = ""
    side.save(update_fields=["out"])
    pushes.refresh_notices(player.pk for player in side.players)


def _join_partner(tournament: Tournament, player: User, own: Side, invitation: str) -> None:
    if len(own.players) == tournament.side_size:
        raise LobbyError(_("You already have a partner in this tournament."))
    side = queries.inviting_side(tournament, invitation)
    # One answer for both, so that nobody learns of a block from it.
    if side is None or side.players[0].pk in kept_apart_from(player):
        raise LobbyError(_("That link to join a partner no longer works."))
    own.entrants.update(side=side)
    own.delete()


def _resign(pairing: Pairing, player: User, now: datetime) -> None:
    """A pairing with no match yet is forfeited when its turn comes to be seated."""
    if pairing.match_id:
        with changes.locked(pairing.match_id) as match:
            if match.is_live and (seat := match.seat_of(player.pk)):
                if match.is_dealt:
                    endings.concede(match, seat, EndReason.RESIGNED, now)
                else:
                    endings.abort(match, EndReason.RESIGNED, now, seat)
                changes.commit(match, now)
