"""The lock, and the steps that several kinds of write share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet

from games.frames import topics
from games.models import EndReason, Ruling
from games.services import changes, endings
from lobby.tournaments import queries
from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.models import Entrant, Side, Status, Tournament
from lobby.tournaments.services import notices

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
    season = [topics.of_season(tournament.season_id)] if tournament.season_id else []
    topics.changed(topics.of_tournament(tournament.pk), *season)


def tell_entrants(tournament: Tournament) -> None:
    """Its name, its status or its time has changed, which pages all over the site may show."""
    entrants = tournament.entrants.values_list("user", flat=True)
    players = [tournament.organiser_id, tournament.deputy_id, *entrants]
    topics.changed(*[topics.LOBBY] * tournament.is_listed, players=players)


def give_news(entrants: QuerySet[Entrant], news: Entrant.News | Literal[""]) -> None:
    """It stays at the top of their pages until they have seen it."""
    topics.changed(players=entrants.values_list("user", flat=True))
    entrants.update(news=news)


def finish(tournament: Tournament, now: datetime) -> None:
    """One that ends before anything was played has no winner, and so counts as cancelled."""
    if tournament.round:
        _end(tournament, Status.FINISHED, now)
        note_final_ranks(tournament)
        notices.tell_of_ending(tournament, now)
    else:
        cancel(tournament, Tournament.Cancellation.TOO_FEW, now)


def cancel(tournament: Tournament, why: Tournament.Cancellation, now: datetime) -> None:
    is_moderators = why == Tournament.Cancellation.MODERATOR
    reason = EndReason.MODERATOR if is_moderators else EndReason.CALLED_OFF
    started = queries.undecided(tournament).exclude(match=None).order_by("match")
    for match_id in started.values_list("match", flat=True):
        with changes.changing(match_id, now) as match:
            if match.is_live:
                match.ruling = Ruling.CANCELLED
                endings.abort(match, reason, now)
    tournament.cancellation = why
    _end(tournament, Status.CANCELLED, now)
    notices.tell_of_ending(tournament, now)


def note_final_ranks(tournament: Tournament) -> None:
    rows = Crosstable(tournament).rows
    for side, standing in rows:
        side.final_rank = standing.rank
    Side.objects.bulk_update([row.side for row in rows], ["final_rank"])


def _end(tournament: Tournament, status: Status, now: datetime) -> None:
    tournament.status, tournament.ended_at = status, now
    tournament.next_round_at, tournament.is_paused = None, False
    tell_entrants(tournament)
    give_news(tournament.entrants.filter(side__out=""), Entrant.News.ENDED)
    logger.info("tournament=%s %s", tournament.id, status)
