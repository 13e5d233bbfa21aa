"""What an organiser does."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.standing import require_good_standing
from games.frames import pushes
from games.models import EndReason
from lobby.services import LobbyError, Setup
from lobby.tournaments import queries
from lobby.tournaments.models import Pairing, Side, Status, Tournament
from lobby.tournaments.planning import BREAK
from lobby.tournaments.services import core, entering, results, rounds

#: The same form within this time is a second tap, or a reply that was lost.
SENT_TWICE_WITHIN = timedelta(minutes=1)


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
    if is_listed:
        pushes.refresh_lobby()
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
            tournament.is_paused, tournament.next_round_at = False, now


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


def change_rounds(tournament_id: str, round_count: int, now: datetime) -> None:
    with _managing(tournament_id, now) as tournament:
        if not tournament.is_open:
            raise LobbyError(_("The number of rounds can be changed only before the start."))
        tournament.round_count = round_count


def cancel(tournament_id: str, now: datetime) -> None:
    with _managing(tournament_id, now) as tournament:
        if not tournament.is_over:
            core.cancel(tournament, now)


def remove(tournament_id: str, entrant_id: int, now: datetime) -> None:
    """Take someone out. Their side loses any match that it has not finished."""
    with _managing(tournament_id, now) as tournament:
        entrant = tournament.entrants.filter(pk=entrant_id, side__out="").first()
        if entrant is None or tournament.is_over:
            return
        entering.take_out(entrant.side, entrant.user, Side.Out.REMOVED)
        if pairing := queries.undecided(tournament).filter(appearances__side=entrant.side).first():
            sides = list(pairing.appearances.values_list("side", flat=True))
            core.call_off_match(pairing, EndReason.CALLED_OFF, now)
            results.decide_against(pairing, [sides.index(entrant.side_id)], Pairing.Verdict.FORFEIT)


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
    points: Sequence[float],
    scores: Sequence[int],
    now: datetime,
) -> None:
    """Give or correct a result, even after the end. A match that is still in play is stopped."""
    with _managing(tournament_id, now) as tournament:
        pairing = tournament.pairings.get(pk=pairing_id)
        if tournament.status == Status.CANCELLED or pairing.verdict == Pairing.Verdict.BYE:
            raise LobbyError(_("That result can’t be changed."))
        core.call_off_match(pairing, EndReason.CALLED_OFF, now)
        results.note_scores(pairing, scores)
        results.decide(pairing, Pairing.Verdict.ORGANISER, points)
        if tournament.is_over:
            core.note_final_ranks(tournament)


@contextmanager
def _managing(tournament_id: str, now: datetime) -> Iterator[Tournament]:
    """The organiser acts on the results as they are, however lately a match has ended."""
    with core.locked(tournament_id) as tournament:
        results.collect(tournament, now)
        yield tournament
        results.collect(tournament, now)
        core.save(tournament, now)
