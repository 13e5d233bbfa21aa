"""A lesson's page. It comes with every position, so a lesson needs no socket and stores nothing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.catalogue import CATALOGUE
from games.catalogue.teaching import READER
from games.engine import State
from games.frames.snapshots import Snapshot, staged_match, staged_snapshot

LEVEL = "easy"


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
        "match": staged_match(opening, READER, LEVEL),
        "game": entry,
        "state": _shown(opening),
        "lesson": {"steps": steps, "closing": entry.lesson.closing},
    }
    return render(request, "games/lesson.html", context)


def _shown(state: State) -> Snapshot:
    return staged_snapshot(state, READER, LEVEL)
