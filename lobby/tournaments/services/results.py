"""Reading results off matches, and ending a round when it has them all."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from django.db.models import QuerySet, prefetch_related_objects

from games.frames import topics
from games.models import EndDetail, EndReason, Match, Phase
from lobby.tournaments import queries
from lobby.tournaments.models import Entrant, Fault, Pairing, Side, Status, Tournament
from lobby.tournaments.planning import BREAK
from lobby.tournaments.services import lifecycle, partnering
from lobby.tournaments.swiss.standings import DRAW, LOSS, WIN, agree

ABSENCES_TO_GO_OUT = 2
#: A match that names a seat as the cause of its end in any other way was resigned.
FAULTS: dict[str, Fault] = {
    EndReason.NO_SHOW: Fault.ABSENT,
    EndReason.LEFT: Fault.LEFT,
    EndReason.TIMEOUTS: Fault.TIMEOUTS,
    EndReason.REMOVED: Fault.BARRED,
}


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
        lifecycle.finish(tournament, now)
    elif not tournament.is_paused:
        tournament.next_round_at = now + BREAK
    return True


def decide(
    pairing: Pairing,
    verdict: Pairing.Verdict,
    points: Sequence[float],
    faults: Mapping[int, Fault] | None = None,
) -> None:
    """Give a pairing its result, in place of any that it had. `faults` are by seat."""
    prefetch_related_objects([pairing], "appearances")
    appearances = list(pairing.appearances.all())
    if verdict != Pairing.Verdict.PLAYED and not agree(points, [a.score for a in appearances]):
        # It would give the tie-break to a side that did not win.
        note_scores(pairing, [0, 0])
    for seat, part in pairing.seats.items():
        if part.fault != (fault := (faults or {}).get(seat, "")):
            part.fault = fault
            part.save(update_fields=["fault"])
    for appearance, earned in zip(appearances, points, strict=True):
        absent = [part.entrant for part in appearance.parts if part.fault == Fault.ABSENT]
        appearance.points, appearance.was_absent = earned, bool(absent)
        appearance.save(update_fields=["points", "was_absent"])
        if absent:
            _note_absence(appearance.side, absent)
    if pairing.held_since:
        tell_players(pairing)
    pairing.verdict, pairing.held_since = verdict, None
    pairing.save(update_fields=["verdict", "held_since"])


def decide_against(pairing: Pairing, faults: Mapping[int, Fault]) -> None:
    """The side of each of these seats loses."""
    is_no_show = Fault.ABSENT in faults.values()
    verdict = Pairing.Verdict.NO_SHOW if is_no_show else Pairing.Verdict.FORFEIT
    points = [
        WIN if faults.keys().isdisjoint(side) else LOSS for side in pairing.tournament.rules.sides
    ]
    decide(pairing, verdict, points, faults)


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
    topics.changed(players=entrants.values_list("user", flat=True))


def _in_play(tournament: Tournament) -> QuerySet[Pairing]:
    return queries.undecided(tournament).select_related("match").prefetch_related("appearances")


def _scores(match: Match) -> list[int]:
    return [match.state.scores[side[0]] for side in match.rules.sides]


def _read(pairing: Pairing, match: Match) -> bool:
    sides, state = match.rules.sides, match.state
    has_scored = note_scores(pairing, _scores(match))
    if match.is_live:
        return has_scored
    if match.ended_by is not None:
        cause = EndReason.RESIGNED if match.end_detail == EndDetail.RESIGNED else match.end_reason
        decide_against(pairing, {match.ended_by: FAULTS.get(cause, Fault.RESIGNED)})
    elif match.end_reason == EndReason.NO_SHOW:
        absent = [seat.index for seat in match.seat_list if not seat.ready]
        decide_against(pairing, dict.fromkeys(absent, Fault.ABSENT))
    elif match.phase == Phase.FINISHED:
        points = [WIN if side[0] in (state.winners or ()) else LOSS for side in sides]
        decide(pairing, Pairing.Verdict.PLAYED, points if state.winners else [DRAW, DRAW])
    elif match.end_reason == EndReason.OUTAGE:
        # It was nobody's fault, so the two are seated again.
        pairing.match, pairing.is_restarted = None, True
        pairing.save(update_fields=["match", "is_restarted"])
        note_scores(pairing, [0, 0])
    else:
        decide(pairing, Pairing.Verdict.STOPPED, [LOSS, LOSS])
    return True


def _note_absence(side: Side, absent: Sequence[Entrant]) -> None:
    # A bye between two absences is no sign that anybody is there.
    matches = side.appearances.exclude(pairing__verdict=Pairing.Verdict.BYE).order_by("-round")
    latest = list(matches.values_list("was_absent", flat=True)[:ABSENCES_TO_GO_OUT])
    if len(absent) == 1 and side.takes_turns:
        # The other two need not lose another match for them.
        side = partnering.set_apart(absent[0])
    elif side.out or sum(latest) < ABSENCES_TO_GO_OUT:
        return
    side.out = Side.Out.ABSENT
    side.save(update_fields=["out"])
    lifecycle.give_news(side.entrants.all(), Entrant.News.OUT)
