"""What an organiser, or a moderator, does to a tournament."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.bans import require_good_standing
from accounts.models import User
from games.frames import topics
from games.models import EndReason, Ruling
from games.services import changes, endings
from lobby.services.joining import Setup
from lobby.services.seating import LobbyError
from lobby.tournaments import queries
from lobby.tournaments.models import BarredName, Entrant, Fault, Pairing, Side, Status, Tournament
from lobby.tournaments.planning import BREAK
from lobby.tournaments.services import entering, lifecycle, results, rounds
from lobby.tournaments.swiss.standings import DRAW, LOSS, WIN

#: The same form within this time is a second tap, or a reply that was lost.
SENT_TWICE_WITHIN = timedelta(minutes=1)
#: The results that can be set, and what each gives the two sides.
POINTS = {
    Ruling.FIRST: (WIN, LOSS),
    Ruling.SECOND: (LOSS, WIN),
    Ruling.DRAW: (DRAW, DRAW),
    Ruling.NONE: (LOSS, LOSS),
}


@transaction.atomic
def make(
    organiser: User,
    name: str,
    setup: Setup,
    round_count: int,
    now: datetime,
    *,
    starts_at: datetime | None = None,
    is_listed: bool = False,
) -> Tournament:
    require_good_standing(User.objects.select_for_update(no_key=True).get(pk=organiser.pk), now)
    chosen = {"name": name, "round_count": round_count, "starts_at": starts_at}
    fields = {"organiser": organiser, "is_listed": is_listed, **chosen, **setup.fields}
    just_made = Tournament.objects.filter(revision=0, created_at__gt=now - SENT_TWICE_WITHIN)
    topics.changed(*[topics.LOBBY] * is_listed, players=[organiser.pk])
    return just_made.filter(**fields).first() or Tournament.objects.create(
        created_at=now, changed_at=now, next_round_at=starts_at, **fields
    )


def start(tournament_id: str, now: datetime, number: int | None = None) -> None:
    """Start the tournament, or end a break. A stale page names a round that is no longer next."""
    with _managing(tournament_id, now) as tournament:
        if number not in (None, tournament.next_round):
            return
        if tournament.is_open:
            rounds.begin(tournament, now)
        elif tournament.is_between_rounds:
            set_paused(tournament, False, now)
            tournament.next_round_at = now


def pause(tournament_id: str, is_paused: bool, now: datetime) -> None:
    """Make the next round wait for the organiser, or not. Matches in play go on."""
    with _managing(tournament_id, now) as tournament:
        set_paused(tournament, is_paused, now)


def set_paused(tournament: Tournament, is_paused: bool, now: datetime) -> None:
    may_wait = tournament.status == Status.RUNNING and tournament.has_rounds_to_come
    if may_wait and tournament.is_paused != is_paused:
        tournament.is_paused = is_paused
        is_break = tournament.is_between_rounds and not is_paused
        tournament.next_round_at = now + BREAK if is_break else None
        lifecycle.tell_entrants(tournament)


def change_rounds(tournament_id: str, round_count: int, now: datetime) -> None:
    with _managing(tournament_id, now) as tournament:
        if not tournament.is_open:
            raise LobbyError(_("The number of rounds can be changed only before the start."))
        tournament.round_count = round_count


def change_start(tournament_id: str, starts_at: datetime | None, now: datetime) -> None:
    """With no time, it starts when the organiser says."""
    with _managing(tournament_id, now) as tournament:
        if not tournament.is_open:
            raise LobbyError(_("The start time can be changed only before the start."))
        tournament.starts_at = tournament.next_round_at = starts_at
        lifecycle.tell_entrants(tournament)


def name_deputy(found: Tournament, deputy: User | None, now: datetime) -> None:
    """For its whole season, so that a former deputy can't change an earlier result."""
    for each in queries.with_its_season(found).filter(organiser=found.organiser):
        with lifecycle.locked(each.pk) as tournament:
            topics.changed(players=[tournament.deputy_id, deputy.pk if deputy else None])
            tournament.deputy = deputy
            lifecycle.save(tournament, now)


def cancel(tournament_id: str, now: datetime) -> None:
    with _managing(tournament_id, now) as tournament:
        if not tournament.is_over:
            lifecycle.cancel(tournament, Tournament.Cancellation.ORGANISER, now)


def remove(tournament_id: str, entrant_id: int, now: datetime) -> None:
    """Take someone out. Their side loses any match that it has not finished."""
    with _managing(tournament_id, now) as tournament:
        entrant = tournament.entrants.filter(pk=entrant_id, side__out="").first()
        if entrant is None or tournament.is_over:
            return
        entering.take_out(entrant.side, entrant.user, Side.Out.REMOVED)
        entering.forfeit_round(tournament, entrant.user, Fault.REMOVED, now)


def readmit(tournament_id: str, entrant_id: int, now: datetime) -> None:
    """Undo a removal, or forgive absences. Whoever chose to withdraw must choose to come back."""
    with _managing(tournament_id, now) as tournament:
        put_out = tournament.sides.filter(out__in=(Side.Out.REMOVED, Side.Out.ABSENT))
        side = put_out.filter(entrants__pk=entrant_id).first()
        if side and tournament.has_rounds_to_come:
            entering.require_room(tournament, side)
            entering.bring_back(side, now)


def set_result(
    tournament_id: str,
    pairing_id: int,
    ruling: Ruling,
    scores: Sequence[int],
    now: datetime,
) -> None:
    """Give or correct a result, even after the end. A match that is still in play is stopped."""
    with _managing(tournament_id, now) as tournament:
        pairing = tournament.pairings.get(pk=pairing_id)
        if tournament.is_cancelled or pairing.verdict == Pairing.Verdict.BYE:
            raise LobbyError(_("That result can’t be changed."))
        if pairing.match_id:
            with changes.changing(pairing.match_id, now) as match:
                match.ruling = ruling
                if match.is_live:
                    endings.abort(match, EndReason.CALLED_OFF, now)
        results.note_scores(pairing, scores)
        results.decide(pairing, Pairing.Verdict.ORGANISER, POINTS[ruling])
        concerned = tournament.entrants.filter(side__appearances__pairing=pairing)
        if tournament.is_over:
            lifecycle.note_final_ranks(tournament)
            concerned = tournament.entrants.all()
        lifecycle.give_news(concerned, Entrant.News.RESULT)


@contextmanager
def _managing(tournament_id: str, now: datetime) -> Iterator[Tournament]:
    """The organiser acts on the results as they are, however lately a match has ended."""
    with lifecycle.locked(tournament_id) as tournament:
        results.collect(tournament, now)
        yield tournament
        results.collect(tournament, now)
        lifecycle.save(tournament, now)


@transaction.atomic
def rename_by_moderator(tournament_id: str, name: str, now: datetime) -> str:
    """Renames its whole season. The former name is barred until a moderator gives it out again."""
    found = Tournament.objects.get(pk=tournament_id)
    for each in queries.with_its_season(found):
        with lifecycle.locked(each.pk) as tournament:
            tournament.name = name
            lifecycle.save(tournament, now)
            lifecycle.tell_entrants(tournament)
    BarredName.objects.create(name=found.name)
    for bar in queries.bars_on(name):
        bar.delete()
    return found.name


def cancel_by_moderator(tournament_id: str, now: datetime) -> bool:
    """False if it was over already."""
    with lifecycle.locked(tournament_id) as tournament:
        if tournament.is_over:
            return False
        lifecycle.cancel(tournament, Tournament.Cancellation.MODERATOR, now)
        lifecycle.save(tournament, now)
        return True
