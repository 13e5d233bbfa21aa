"""Repeating a tournament, and saying which entries in a season are one person's."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.frames import topics
from lobby.services.seating import LobbyError
from lobby.tournaments import queries
from lobby.tournaments.models import MOST_IN_A_SEASON, Merge, Season, Tournament
from lobby.tournaments.services import lifecycle
from lobby.tournaments.totals import totals

SETTINGS = ("name", "game", "length", "options", "turn_seconds", "round_count", "is_listed")


def repeat(tournament_id: str, starts_at: datetime | None, now: datetime) -> Tournament:
    """If a later one is still to be played, this is a second tap, and gives that one."""
    with lifecycle.locked(tournament_id) as last:
        if last.season is None:
            last.season = Season.objects.create()
            lifecycle.save(last, now)
    with transaction.atomic():
        season = _locked(last.season.pk)
        if later := queries.upcoming(last):
            return later
        if season.latest.number >= MOST_IN_A_SEASON:
            raise LobbyError(_("This season is full. Make a new tournament to begin another."))
        # A deputy takes over from an organiser who is banned or gone.
        organiser, *deputy = [
            one for one in last.organisers if one.may_play(now)
        ] or last.organisers
        made = Tournament.objects.create(
            **{name: getattr(last, name) for name in SETTINGS},
            organiser=organiser,
            deputy=next(iter(deputy), None),
            season=season,
            number=season.latest.number + 1,
            starts_at=starts_at,
            next_round_at=starts_at,
            created_at=now,
            changed_at=now,
        )
        earlier = [topics.of_tournament(one.pk) for one in season.in_order]
        topics.changed(topics.of_season(season.pk), *earlier)
        lifecycle.tell_entrants(made)
        return made


@transaction.atomic
def merge(season_id: str, one: int, other: int) -> None:
    """Takes the ids of two entries, which may be on one line already."""
    entrants = queries.entrants_in(_locked(season_id).pk).in_bulk([one, other])
    if len(entrants) < 2:
        raise LobbyError(_("Choose two different players."))
    Merge.objects.get_or_create(one=entrants[min(entrants)], other=entrants[max(entrants)])
    topics.changed(topics.of_season(season_id))


@transaction.atomic
def separate(season_id: str, line_id: int) -> None:
    """Undo all the merges that made a line."""
    lines = {line.standing.side: line for line in totals(_locked(season_id))}
    if line := lines.get(line_id):
        own = queries.entrants_in(season_id).filter(user__in=line.entered_as)
        Merge.objects.filter(Q(one__in=own) | Q(other__in=own)).delete()
        topics.changed(topics.of_season(season_id))


def keep_together(tournament: Tournament, leaver: User) -> None:
    """Their entry here is about to pass to a new browser, and their others stay with the old."""
    if tournament.season_id:
        own = queries.entrants_in(tournament.season_id).filter(user=leaver)
        if other := own.exclude(tournament=tournament).exclude(participations=None).first():
            Merge.objects.get_or_create(one=other, other=own.get(tournament=tournament))


def _locked(season_id: str) -> Season:
    return Season.objects.select_for_update(no_key=True).get(pk=season_id)
