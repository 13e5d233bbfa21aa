"""A lesson's page. It comes with every position, so a lesson needs no socket and stores nothing."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.catalogue import CATALOGUE
from games.catalogue.teaching import READER
from games.frames.snapshots import staged_match, staged_snapshot

LEVEL = "easy"


@require_safe
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    entry = CATALOGUE.get(game)
    if entry is None or entry.lesson is None:
        raise Http404
    opening, player = entry.lesson.opening(entry.rules), current_player(request)
    shown = partial(staged_snapshot, seat=READER, level=LEVEL, player=player)
    steps = [
        {"line": line, "move": str(move), "states": [shown(state) for state in states]}
        for line, move, states in entry.lesson.played(entry.rules)
    ]
    context = {
        "match": staged_match(opening, READER, LEVEL, player),
        "game": entry,
        "state": shown(opening),
        "lesson": {"steps": steps, "closing": entry.lesson.closing},
    }
    return render(request, "games/lesson.html", context)
