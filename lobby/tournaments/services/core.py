"""The lock, and the steps that several kinds of write share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction

from games.frames import pushes
from games.models import EndReason
from games.services import changes, endings
from lobby.tournaments import queries
from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.models import Pairing, Side, Status, Tournament

logger = logging.getLogger(__name__)


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    with transaction.atomic():
        yield Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


def save(tournament: Tournament, now: datetime) -> None:
    """Store a locked tournament. Its open pages then fetch it again."""
    tournament.revision += 1
    tournament.changed_at = now
    tournament.save()


def tell_entrants(tournament: Tournament) -> None:
    pushes.refresh_notices(tournament.entrants.values_list("user", flat=True))
    if tournament.is_listed:
        pushes.refresh_lobby()


def call_off_match(pairing: Pairing, reason: EndReason, now: datetime) -> None:
    if pairing.match_id:
        with changes.locked(pairing.match_id) as match:
            if match.is_live:
                endings.abort(match, reason, now)
                changes.commit(match, now)


def finish(tournament: Tournament, now: datetime) -> None:
    """One that ends before anything was played has no winner, and so counts as cancelled."""
    _end(tournament, Status.FINISHED if tournament.round else Status.CANCELLED, now)
    if tournament.round:
        note_final_ranks(tournament)


def cancel(tournament: Tournament, now: datetime, reason: EndReason = EndReason.CALLED_OFF) -> None:
    for pairing in queries.undecided(tournament).order_by("match"):
        call_off_match(pairing, reason, now)
    _end(tournament, Status.CANCELLED, now)


def note_final_ranks(tournament: Tournament) -> None:
    rows = Crosstable(tournament).rows
    for side, standing in rows:
        side.final_rank = standing.rank
    Side.objects.bulk_update([row.side for row in rows], ["final_rank"])


def _end(tournament: Tournament, status: Status, now: datetime) -> None:
    tournament.status, tournament.ended_at = status, now
    tournament.next_round_at, tournament.is_paused = None, False
    tell_entrants(tournament)
    logger.info("tournament=%s %s", tournament.id, status)
