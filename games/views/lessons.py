"""A lesson's page. It comes with every position, so a lesson needs no socket and stores nothing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.models import User
from games.catalogue import CATALOGUE
from games.catalogue.positions import READER
from games.engine import State
from games.frames.snapshots import Snapshot, snapshot
from games.models import EndReason, Kind, Match, Phase, Seat


@require_safe
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    entry = CATALOGUE.get(game)
    if entry is None or entry.lesson is None:
        raise Http404
    opening = entry.lesson.opening(entry.rules)
    steps = [
        {"line": line, "move": str(move), "states": [_shown(state) for state in states]}
        for line, move, states in entry.lesson.played(entry.rules)
    ]
    context = {
        "match": _unsaved_match(opening),
        "game": entry,
        "state": _shown(opening),
        "lesson": {"steps": steps, "closing": entry.lesson.closing},
    }
    return render(request, "games/lesson.html", context)


def _shown(state: State) -> Snapshot:
    return snapshot(_unsaved_match(state), READER, timezone.now())


def _unsaved_match(state: State) -> Match:
    match = Match(
        id=f"lesson-{state.game}",
        game=state.game,
        length=state.length,
        kind=Kind.PRACTICE,
        clocked=False,
        phase=Phase.WAITING if state.turn is None else Phase.PLAYING,
        version=len(state.events),
    )
    if state.winners is not None:
        match.phase, match.end_reason = Phase.FINISHED, EndReason(state.results[-1].ending.value)
    match.state = state
    match.seat_list = [
        Seat(match=match, index=index, level="easy") for index in range(len(state.hands))
    ]
    match.seat_list[READER] = Seat(match=match, index=READER, user=User(pk=0, is_guest=True))
    return match
