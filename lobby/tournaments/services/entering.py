"""Entering a tournament, and going out of one."""

from datetime import datetime
from itertools import chain, count

from django.utils.translation import gettext as _

from accounts import guest_names
from accounts.bans import BOTS_NOTICE, require_good_standing
from accounts.blocks import kept_apart_from
from accounts.models import User
from games.frames import topics
from games.models import EndReason, Match, Ruling, Seat
from games.services import changes, endings
from lobby.services.joining import take_name
from lobby.services.seating import LobbyError
from lobby.tournaments import queries
from lobby.tournaments.models import MOST_SIDES, Entrant, Fault, Side, Tournament
from lobby.tournaments.services import lifecycle, partnering, results


def enter(
    player: User, tournament_id: str, now: datetime, *, name: str = "", invitation: str = ""
) -> None:
    """Enter, come back, join the partner whose `invitation` it is, or change a guest's name."""
    require_good_standing(player, now)
    if player.is_bot:
        raise LobbyError(BOTS_NOTICE)
    with lifecycle.locked(tournament_id) as tournament:
        side = queries.side_of(player, tournament)
        if side is None or side.out or tournament.is_over:
            side = _admit(tournament, player, side, now)
        if invitation and invitation != side.invitation:
            _join_partner(tournament, player, side, invitation)
        take_name(player, name, queries.players_in(tournament))
        lifecycle.save(tournament, now)
        topics.changed(players=[player.pk])


def withdraw(player: User, tournament_id: str, now: datetime) -> None:
    """Leave for the rounds to come, and resign any match of this one."""
    with lifecycle.locked(tournament_id) as tournament:
        side = queries.side_of(player, tournament)
        if side is None or side.out or tournament.is_over:
            return
        results.collect(tournament, now)
        if not tournament.is_over:
            take_out(side, player, Side.Out.WITHDREW)
            forfeit_round(tournament, player, Fault.WITHDREW, now)
            results.collect(tournament, now)
        lifecycle.save(tournament, now)


def note_news_seen(player: User, tournament_id: str) -> None:
    untold = player.entrants.filter(tournament=tournament_id).exclude(news="")
    if untold.exists():
        untold.update(news="")
        topics.changed(players=[player.pk])


def take_out(side: Side, player: User, why: Side.Out) -> None:
    """A pair that has been in a round goes out together. Until then, or of three, the rest stay."""
    entrant = side.entrants.get(user=player)
    rest_stay = side.takes_turns or (len(side.players) > 1 and not side.appearances.exists())
    news = Entrant.News.PARTED if rest_stay else Entrant.News.OUT
    lifecycle.give_news(side.entrants.exclude(user=player), news)
    lifecycle.give_news(
        side.entrants.filter(user=player), "" if why == Side.Out.WITHDREW else Entrant.News.OUT
    )
    if rest_stay:
        side = partnering.set_apart(entrant)
    if why == Side.Out.WITHDREW and not entrant.participations.exists():
        Side.objects.filter(pk=side.pk, appearances=None).delete()
    Side.objects.filter(pk=side.pk).update(out=why)
    Entrant.objects.filter(pk=entrant.pk).update(took_side_out=True)


def forfeit_round(tournament: Tournament, player: User, fault: Fault, now: datetime) -> None:
    """For someone who withdraws or is removed while they have a match to finish."""
    own = queries.undecided(tournament).filter(appearances__participations__entrant__user=player)
    if not (pairing := own.first()):
        return
    at = next(at for at, part in pairing.seats.items() if part.entrant.user == player)
    if pairing.match_id:
        with changes.changing(pairing.match_id, now) as match:
            if not match.is_live:
                return
            _stop(match, match.seat_list[at], fault, now)
    results.decide_against(pairing, {at: fault})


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
        if side.players == [player] or side.taken_out_with == player:
            raise LobbyError(_("The organiser took you out of this tournament."))
        raise LobbyError(_("Your pair is out, and only the organiser can let it back in."))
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
    side.entrants.update(took_side_out=False)
    for player in side.players:
        _keep_name_apart(player, side.tournament)
    lifecycle.give_news(side.entrants.all(), "")


def _keep_name_apart(player: User, tournament: Tournament) -> None:
    """A guest whose name was taken while they were out gets a number after it."""
    if not (player.is_guest and player.guest_name):
        return
    others = queries.players_in(tournament).exclude(pk=player.pk)
    taken = {guest_names.likeness(one.guest_name or one.username) for one in others}
    stem = player.guest_name[: guest_names.MOST_CHARACTERS - len(" 999")].strip()
    names = chain([player.guest_name], (f"{stem} {number}" for number in count(2)))
    player.guest_name = next(name for name in names if guest_names.likeness(name) not in taken)
    player.save(update_fields=["guest_name"])


def _join_partner(tournament: Tournament, player: User, own: Side, invitation: str) -> None:
    if not own.lacks_partner:
        raise LobbyError(_("You already have a partner in this tournament."))
    side = queries.inviting_side(tournament, invitation)
    # One answer for both, so that nobody learns of a block from it.
    if side is None or side.players[0].pk in kept_apart_from(player):
        raise LobbyError(_("That link to join a partner no longer works."))
    own.entrants.update(side=side)
    own.delete()


def _stop(match: Match, seat: Seat, fault: Fault, now: datetime) -> None:
    match.ruling = Ruling.REMOVED if fault == Fault.REMOVED else Ruling.WITHDREW
    if fault == Fault.REMOVED:
        endings.abort(match, EndReason.CALLED_OFF, now, seat)
    elif match.is_dealt:
        endings.concede(match, seat, EndReason.RESIGNED, now)
    else:
        endings.abort(match, EndReason.RESIGNED, now, seat)
