"""Starting a tournament, pairing its rounds, and starting each pairing's match."""

import logging
import random
from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from games.frames import pushes
from games.models import Kind, Seat
from games.services.starting import AlreadyPlayingError, start_match
from games.services.uptime import site_up_since
from lobby.services.seating import LobbyError
from lobby.tournaments import queries
from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.models import (
    FEWEST_SIDES,
    Appearance,
    Fault,
    Pairing,
    Participation,
    Status,
    Tournament,
)
from lobby.tournaments.services import lifecycle, notices, partnering, results
from lobby.tournaments.swiss.contenders import Contender, Lineup, Pairer
from lobby.tournaments.swiss.standings import WIN

logger = logging.getLogger(__name__)


@transaction.atomic
def begin(tournament: Tournament, now: datetime) -> None:
    """Make a locked tournament's first round due, or else raise and change nothing."""
    partnering.give_partners(tournament)
    if len(Crosstable(tournament).field()) < FEWEST_SIDES:
        if tournament.side_size > 1:
            raise LobbyError(_("A tournament needs three pairs or more to start."))
        raise LobbyError(_("A tournament needs three players or more to start."))
    tournament.status, tournament.next_round_at = Status.RUNNING, now
    lifecycle.tell_entrants(tournament)


def prepare(tournament_id: str, pair: Pairer, now: datetime) -> None:
    """Work out the next round's lineup, unless it stands. No lock is held while `pair` thinks."""
    with lifecycle.locked(tournament_id) as tournament:
        if not tournament.is_between_rounds:
            return
        if tournament.is_due(now) and partnering.give_partners(tournament):
            lifecycle.save(tournament, now)
    field = Crosstable(tournament).field()
    if (basis := _basis(tournament, field)) == tournament.lineup_basis:
        return
    lineup = pair(field, tournament.round_count - tournament.round) if len(field) > 1 else []
    with lifecycle.locked(tournament_id) as latest:
        if latest.round == tournament.round and latest.lineup_basis != basis:
            latest.lineup, latest.lineup_basis = lineup, basis
            lifecycle.save(latest, now)


def open_round(tournament_id: str, now: datetime) -> None:
    """Begin the round that is due, if nothing that its lineup rests on has changed."""
    with lifecycle.locked(tournament_id) as tournament:
        if not (tournament.is_between_rounds and tournament.is_due(now)):
            return
        if tournament.lineup_basis != _basis(tournament, Crosstable(tournament).field()):
            return
        if tournament.lineup:
            tournament.round += 1
            _store_pairings(tournament, tournament.lineup)
            logger.info("tournament=%s paired round %d", tournament.id, tournament.round)
        else:
            lifecycle.finish(tournament, now)
        tournament.next_round_at, tournament.lineup, tournament.lineup_basis = None, [], ""
        lifecycle.save(tournament, now)


def _basis(tournament: Tournament, field: Sequence[Contender]) -> str:
    return sha256(repr((tournament.round, field)).encode()).hexdigest()


def _store_pairings(tournament: Tournament, lineup: Lineup) -> None:
    number, rng = tournament.round, random.SystemRandom()
    by_id = queries.with_players(tournament.sides.all()).in_bulk()
    playing = {
        # A bye is nobody's turn to sit out.
        pk: partnering.next_to_play(by_id[pk]) if len(sides) > 1 else list(by_id[pk].entrants.all())
        for sides in lineup
        for pk in sides
    }
    pairings = Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament,
            round=number,
            table=table,
            verdict=Pairing.Verdict.BYE if len(sides) == 1 else "",
        )
        for table, sides in enumerate(lineup, 1)
    )
    appearances = Appearance.objects.bulk_create(
        Appearance(
            pairing=pairing, side_id=side, round=number, points=WIN if pairing.verdict else None
        )
        for pairing, sides in zip(pairings, lineup, strict=True)
        # The first side takes the first seat, which in some games opens.
        for side in rng.sample(sides, len(sides))
    )
    Participation.objects.bulk_create(
        Participation(appearance=appearance, entrant=entrant)
        for appearance in appearances
        for entrant in playing[appearance.side_id]
    )


def seat(tournament_id: str, pairing_id: int, now: datetime) -> None:
    """One pairing to a transaction, so that on SQLite no move waits for a whole round's."""
    with lifecycle.locked(tournament_id) as tournament:
        pairing = queries.undecided(tournament).filter(pk=pairing_id, match=None).first()
        if pairing and not tournament.is_over and _try_to_seat(tournament, pairing, now):
            lifecycle.save(tournament, now)


def _try_to_seat(tournament: Tournament, pairing: Pairing, now: datetime) -> bool:
    """Whether anything changed."""
    players = {at: part.entrant.user for at, part in sorted(pairing.seats.items())}
    if gone := [at for at, player in players.items() if not player.may_play(now)]:
        results.decide_against(pairing, dict.fromkeys(gone, Fault.BARRED))
        return True
    engaged = Seat.objects.filter(engaged=True, user__in=players.values())
    elsewhere = set(engaged.values_list("user", flat=True))
    if held := [at for at, player in players.items() if player.pk in elsewhere]:
        return _wait_for(pairing, held, now)
    try:
        pairing.match = start_match(
            tournament.rules,
            tournament.length,
            Kind.ARRANGED,
            list(players.values()),
            now,
            keep_order=True,
            turn_seconds=tournament.turn_seconds,
            venue=tournament.id,
        )
    except AlreadyPlayingError:
        # Another match took one of them this instant, which the next try will see.
        return False
    pairing.held_since = None
    pairing.save(update_fields=["match", "held_since"])
    pushes.call_players(pairing.match)
    notices.call_to_round(tournament, pairing.match, now)
    return True


def _wait_for(pairing: Pairing, held: list[int], now: datetime) -> bool:
    """Whoever is in another match has as long as anyone to be ready, afresh after an outage."""
    if pairing.held_since is None or pairing.held_since < site_up_since(now):
        pairing.held_since = now
        pairing.save(update_fields=["held_since"])
        results.tell_players(pairing)
    elif pairing.held_until and pairing.held_until <= now:
        results.decide_against(pairing, dict.fromkeys(held, Fault.ABSENT))
    else:
        return False
    return True
