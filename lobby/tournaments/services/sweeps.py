"""Moving tournaments on. Each step reads what is due from the database, and is safe to repeat."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import F, Q, QuerySet

from games.frames import topics
from games.models import NOTICE
from lobby.services.seating import LobbyError
from lobby.tournaments import queries
from lobby.tournaments.models import UNFINISHED, Status, Tournament
from lobby.tournaments.services import lifecycle, results, rounds
from lobby.tournaments.swiss.contenders import Pairer

logger = logging.getLogger(__name__)

#: A pause can last for weeks. After this its lineup is left alone until something changes.
LONG_PAUSE = timedelta(minutes=1)


def sweep(clock: Callable[[], datetime], pair: Pairer) -> None:
    is_due = Q(status=Status.OPEN, next_round_at__lte=clock())
    active = Tournament.objects.filter(is_due | Q(status=Status.RUNNING))
    for tournament in active:
        try:
            _advance(tournament, clock, pair)
        except (InterfaceError, OperationalError):
            raise
        except Exception:
            logger.exception("tournament=%s could not be advanced", tournament.id)


def warn_of_lapsing(
    unused_since: datetime, now: datetime, tell: Callable[[Tournament, datetime], None]
) -> None:
    idle = _unused_since(unused_since).filter(status__in=UNFINISHED)
    unwarned = idle.exclude(warned_at__gt=F("changed_at"))
    for tournament_id in list(unwarned.values_list("pk", flat=True)):
        with lifecycle.locked(tournament_id) as tournament:
            if tournament.changed_at < unused_since and not tournament.lapses_at:
                # Not `lifecycle.save`, which would count as a use.
                tournament.warned_at, tournament.revision = now, tournament.revision + 1
                tournament.save()
                topics.changed(topics.of_tournament(tournament.pk))
                tell(tournament, now + NOTICE)


def let_tournaments_lapse(warned_before: datetime, now: datetime) -> None:
    warned = Tournament.objects.filter(warned_at__lt=warned_before, warned_at__gt=F("changed_at"))
    for tournament_id in list(warned.values_list("pk", flat=True)):
        with lifecycle.locked(tournament_id) as tournament:
            if tournament.lapses_at:
                lifecycle.cancel(tournament, Tournament.Cancellation.LAPSED, now)
                lifecycle.save(tournament, now)


def delete_unused_tournaments(unused_since: datetime) -> None:
    """Delete those that were cancelled before they had a round, unless their link leads on."""
    _unused_since(unused_since).filter(status=Status.CANCELLED, round=0, season=None).delete()


def _unused_since(moment: datetime) -> QuerySet[Tournament]:
    return Tournament.objects.filter(changed_at__lt=moment).exclude(starts_at__gte=moment)


def _advance(tournament: Tournament, clock: Callable[[], datetime], pair: Pairer) -> None:
    tournament_id, news = tournament.id, results.with_news(tournament)
    with lifecycle.locked(tournament_id) as tournament:
        now = clock()
        if _start_on_time(tournament, now) or results.collect(tournament, now, only=news):
            lifecycle.save(tournament, now)
    is_forgotten = tournament.is_paused and tournament.changed_at < now - LONG_PAUSE
    if tournament.is_between_rounds and not is_forgotten:
        rounds.prepare(tournament_id, pair, clock())
        rounds.open_round(tournament_id, clock())
    unseated = queries.undecided(tournament).filter(match=None)
    for pairing_id in list(unseated.values_list("pk", flat=True)):
        rounds.seat(tournament_id, pairing_id, clock())


def _start_on_time(tournament: Tournament, now: datetime) -> bool:
    if not (tournament.is_open and tournament.is_due(now)):
        return False
    try:
        rounds.begin(tournament, now)
    except LobbyError:
        # To start whenever enough had entered would take the earlier ones by surprise.
        tournament.next_round_at = None
    return True
