"""Reading results off matches, and ending a round when it has them all."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.db.models import QuerySet

from games.frames import pushes
from games.models import EndReason, Match, Phase
from lobby.tournaments import queries
from lobby.tournaments.models import Entrant, Pairing, Side, Status, Tournament
from lobby.tournaments.planning import BREAK
from lobby.tournaments.services import core
from lobby.tournaments.swiss.standings import DRAW, LOSS, WIN

ABSENCES_TO_GO_OUT = 2
#: A pairing's sides, in the order of the sides of its match's rules.
BOTH = (0, 1)


def with_news(tournament: Tournament) -> list[int]:
    """The pairings whose match has ended or has a new score. Finding them takes no lock."""
    return [
        pairing.pk
        for pairing in _in_play(tournament)
        if (match := pairing.match)
        and not (match.is_live and _scores(match) == [a.score for a in pairing.appearances.all()])
    ]


def collect(tournament: Tournament, now: datetime, only: Collection[int] | None = None) -> bool:
    """Catch a locked tournament up with its matches. If that changes anything, it must be saved."""
    if tournament.status != Status.RUNNING or tournament.is_between_rounds:
        return False
    pairings = _in_play(tournament) if only is None else _in_play(tournament).filter(pk__in=only)
    changes = [_read(pairing, pairing.match) for pairing in pairings if pairing.match]
    if queries.undecided(tournament).exists():
        return any(changes)
    tournament.rounds_played = tournament.round
    if not tournament.has_rounds_to_come:
        core.finish(tournament, now)
    elif not tournament.is_paused:
        tournament.next_round_at = now + BREAK
    return True


def decide(
    pairing: Pairing,
    verdict: Pairing.Verdict,
    points: Sequence[float],
    absent: Collection[int] = (),
) -> None:
    """Give a pairing its result, in place of any that it had."""
    for at, appearance in enumerate(pairing.appearances.all()):
        appearance.points, appearance.was_absent = points[at], at in absent
        appearance.save(update_fields=["points", "was_absent"])
        if appearance.was_absent:
            _note_absence(appearance.side)
    if pairing.held_since:
        tell_players(pairing)
    pairing.verdict, pairing.held_since = verdict, None
    pairing.save(update_fields=["verdict", "held_since"])


def decide_against(pairing: Pairing, losers: Collection[int], verdict: Pairing.Verdict) -> None:
    absent = losers if verdict == Pairing.Verdict.NO_SHOW else ()
    decide(pairing, verdict, [LOSS if at in losers else WIN for at in BOTH], absent)


def note_scores(pairing: Pairing, scores: Sequence[int]) -> bool:
    """Whether they are new."""
    pairs = zip(pairing.appearances.all(), scores, strict=True)
    stale = [(appearance, score) for appearance, score in pairs if appearance.score != score]
    for appearance, score in stale:
        appearance.score = score
        appearance.save(update_fields=["score"])
    return bool(stale)


def tell_players(pairing: Pairing) -> None:
    entrants = Entrant.objects.filter(side__appearances__pairing=pairing)
    pushes.refresh_notices(entrants.values_list("user", flat=True))


def _in_play(tournament: Tournament) -> QuerySet[Pairing]:
    return queries.undecided(tournament).select_related("match").prefetch_related("appearances")


def _scores(match: Match) -> list[int]:
    return [match.state.scores[side[0]] for side in match.rules.sides]


def _read(pairing: Pairing, match: Match) -> bool:
    sides, state = match.rules.sides, match.state
    has_scored = note_scores(pairing, _scores(match))
    if match.is_live:
        return has_scored
    is_no_show = match.end_reason == EndReason.NO_SHOW
    if match.ended_by is not None:
        verdict = Pairing.Verdict.NO_SHOW if is_no_show else Pairing.Verdict.FORFEIT
        decide_against(pairing, [at for at in BOTH if match.ended_by in sides[at]], verdict)
    elif is_no_show:
        absent = [at for at in BOTH if not all(seat.ready for seat in match.seats_by_side[at])]
        decide_against(pairing, absent, Pairing.Verdict.NO_SHOW)
    elif match.phase == Phase.FINISHED:
        points = [WIN if side[0] in (state.winners or ()) else LOSS for side in sides]
        decide(pairing, Pairing.Verdict.PLAYED, points if state.winners else [DRAW, DRAW])
    elif match.end_reason == EndReason.OUTAGE:
        # It was nobody's fault, so the two are seated again.
        pairing.match = None
        pairing.save(update_fields=["match"])
        note_scores(pairing, [0, 0])
    else:
        decide_against(pairing, BOTH, Pairing.Verdict.STOPPED)
    return True


def _note_absence(side: Side) -> None:
    """A bye between two absences is no sign that anybody is there."""
    matches = side.appearances.exclude(pairing__verdict=Pairing.Verdict.BYE).order_by("-round")
    latest = list(matches.values_list("was_absent", flat=True)[:ABSENCES_TO_GO_OUT])
    if sum(latest) == ABSENCES_TO_GO_OUT and not side.out:
        side.out = Side.Out.ABSENT
        side.save(update_fields=["out"])
        pushes.refresh_notices(side.entrants.values_list("user", flat=True))
