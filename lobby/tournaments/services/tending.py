"""Moving tournaments on. Each step reads what is due from the database, and is safe to repeat."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import Q

from lobby.services import LobbyError
from lobby.tournaments import queries
from lobby.tournaments.models import UNFINISHED, Status, Tournament
from lobby.tournaments.services import core, results, rounds, seating
from lobby.tournaments.swiss.contenders import Pairer

logger = logging.getLogger(__name__)

#: A pause can last for weeks. After this its lineup is left alone until something changes.
LONG_PAUSE = timedelta(minutes=1)


def tend(clock: Callable[[], datetime], pair: Pairer) -> None:
    is_due = Q(status=Status.OPEN, next_round_at__lte=clock())
    active = Tournament.objects.filter(is_due | Q(status=Status.RUNNING))
    for tournament in active:
        try:
            _advance(tournament, clock, pair)
        except (InterfaceError, OperationalError):
            raise
        except Exception:
            logger.exception("tournament=%s could not be advanced", tournament.id)


def purge_tournaments(cutoff: datetime, now: datetime) -> None:
    """Cancel those that have been forgotten, and delete cancelled ones that had no round."""
    idle = Tournament.objects.filter(changed_at__lt=cutoff).exclude(starts_at__gte=cutoff)
    for tournament_id in list(idle.filter(status__in=UNFINISHED).values_list("pk", flat=True)):
        with core.locked(tournament_id) as tournament:
            if tournament.changed_at < cutoff:
                core.cancel(tournament, now)
                core.save(tournament, now)
    idle.filter(status=Status.CANCELLED, round=0).delete()


def _advance(tournament: Tournament, clock: Callable[[], datetime], pair: Pairer) -> None:
    tournament_id, news = tournament.id, results.with_news(tournament)
    with core.locked(tournament_id) as tournament:
        now = clock()
        if _start_on_time(tournament, now) or results.collect(tournament, now, only=news):
            core.save(tournament, now)
    is_forgotten = tournament.is_paused and tournament.changed_at < now - LONG_PAUSE
    if tournament.is_between_rounds and not is_forgotten:
        rounds.prepare(tournament_id, pair, clock())
        rounds.open_round(tournament_id, clock())
    unseated = queries.undecided(tournament).filter(match=None)
    for pairing_id in list(unseated.values_list("pk", flat=True)):
        seating.seat(tournament_id, pairing_id, clock())


def _start_on_time(tournament: Tournament, now: datetime) -> bool:
    if not (tournament.is_open and tournament.is_due(now)):
        return False
    try:
        rounds.begin(tournament, now)
    except LobbyError:
        # To start whenever enough had entered would take the earlier ones by surprise.
        tournament.next_round_at = None
    return True
