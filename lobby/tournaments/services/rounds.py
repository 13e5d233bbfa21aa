"""Starting a tournament, and pairing its rounds."""

import logging
import random
from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart_from
from lobby.services import LobbyError
from lobby.tournaments import queries
from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.models import FEWEST_SIDES, Appearance, Pairing, Status, Tournament
from lobby.tournaments.services import core
from lobby.tournaments.swiss.contenders import Contender, Lineup, Pairer
from lobby.tournaments.swiss.standings import WIN

logger = logging.getLogger(__name__)


@transaction.atomic
def begin(tournament: Tournament, now: datetime) -> None:
    """Make a locked tournament's first round due, or else raise and change nothing."""
    _give_partners(tournament)
    if len(Crosstable(tournament).field()) < FEWEST_SIDES:
        if tournament.side_size > 1:
            raise LobbyError(_("A tournament needs three pairs or more to start."))
        raise LobbyError(_("A tournament needs three players or more to start."))
    tournament.status, tournament.next_round_at = Status.RUNNING, now
    core.tell_entrants(tournament)


def prepare(tournament_id: str, pair: Pairer, now: datetime) -> None:
    """Work out the next round's lineup, unless it stands. No lock is held while `pair` thinks."""
    with core.locked(tournament_id) as tournament:
        if not tournament.is_between_rounds:
            return
        if tournament.is_due(now) and _give_partners(tournament):
            core.save(tournament, now)
    field = Crosstable(tournament).field()
    if (basis := _basis(tournament, field)) == tournament.lineup_basis:
        return
    lineup = pair(field) if len(field) > 1 else []
    with core.locked(tournament_id) as latest:
        if latest.round == tournament.round and latest.lineup_basis != basis:
            latest.lineup, latest.lineup_basis = lineup, basis
            core.save(latest, now)


def open_round(tournament_id: str, now: datetime) -> None:
    """Begin the round that is due, if nothing that its lineup rests on has changed."""
    with core.locked(tournament_id) as tournament:
        if not (tournament.is_between_rounds and tournament.is_due(now)):
            return
        if tournament.lineup_basis != _basis(tournament, Crosstable(tournament).field()):
            return
        if tournament.lineup:
            tournament.round += 1
            _store_pairings(tournament, tournament.lineup)
            logger.info("tournament=%s paired round %d", tournament.id, tournament.round)
        else:
            core.finish(tournament, now)
        tournament.next_round_at, tournament.lineup, tournament.lineup_basis = None, [], ""
        core.save(tournament, now)


def _basis(tournament: Tournament, field: Sequence[Contender]) -> str:
    return sha256(repr((tournament.round, field)).encode()).hexdigest()


def _store_pairings(tournament: Tournament, lineup: Lineup) -> None:
    number, rng = tournament.round, random.SystemRandom()
    pairings = Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament,
            round=number,
            table=table,
            verdict=Pairing.Verdict.BYE if len(sides) == 1 else "",
        )
        for table, sides in enumerate(lineup, 1)
    )
    Appearance.objects.bulk_create(
        Appearance(
            pairing=pairing, side_id=side, round=number, points=WIN if pairing.verdict else None
        )
        for pairing, sides in zip(pairings, lineup, strict=True)
        # The first side takes the first seat, which in some games opens.
        for side in rng.sample(sides, len(sides))
    )


def _give_partners(tournament: Tournament) -> bool:
    """Join up those who entered alone, at random. Of an odd number, the last to enter waits."""
    sides = queries.with_players(tournament.sides.filter(out=""))
    alone = [side for side in sides if len(side.players) < tournament.side_size]
    even = len(alone) - len(alone) % 2
    waiting = random.SystemRandom().sample(alone[:even], even) + alone[even:]
    shunned = {side: kept_apart_from(side.players[0]) for side in waiting}
    # Whoever has the fewest possible partners is given one first.
    waiting.sort(key=lambda side: -sum(one.players[0].pk in shunned[side] for one in alone))
    has_joined = False
    while waiting:
        side = waiting.pop(0)
        if other := next((one for one in waiting if one.players[0].pk not in shunned[side]), None):
            waiting.remove(other)
            other.entrants.update(side=side)
            other.delete()
            has_joined = True
    return has_joined
