"""The puzzles' front page, and each puzzle's table."""

from datetime import UTC, date, datetime, time

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.catalogue import CATALOGUE
from games.frames.staging import staged_match
from games.models import Shelf
from games.puzzles import words
from games.puzzles.attempts import attempt_of, puzzle_of
from games.puzzles.progress import Days, next_number, solved_by
from games.puzzles.shelves import day_of, is_open, size_of
from games.views.puzzle_moves import DEFENDER, shelf_named, standing_of


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player, today = current_player(request), day_of(timezone.now())
    levels = [
        {"shelf": shelf, "solved": len(solved_by(player, shelf))}
        for shelf in (Shelf.EASY, Shelf.MEDIUM, Shelf.HARD)
    ]
    context = {
        "days": Days(solved_by(player, Shelf.DAILY), today),
        "yesterday": today - 1,
        "midnight": datetime.combine(date.fromordinal(today + 1), time(), UTC),
        "levels": levels,
    }
    return render(request, "games/puzzles/index.html", context)


@require_safe
@never_cache
def next_puzzle(request: HttpRequest, name: str) -> HttpResponse:
    shelf = shelf_named(name)
    if shelf == Shelf.DAILY:
        return _table(request, shelf, day_of(timezone.now()))
    return redirect("games:puzzle", shelf, next_number(current_player(request), shelf))


@require_safe
@never_cache
def puzzle(request: HttpRequest, name: str, number: int) -> HttpResponse:
    shelf = shelf_named(name)
    if is_open(shelf, number, timezone.now()):
        return _table(request, shelf, number)
    if shelf == Shelf.DAILY:
        return redirect("games:next_puzzle", shelf)
    raise Http404


def _table(request: HttpRequest, shelf: Shelf, number: int) -> HttpResponse:
    attempt = attempt_of(current_player(request), shelf, number)
    found, standing = puzzle_of(attempt), standing_of(request, attempt)
    if shelf == Shelf.DAILY:
        onward = reverse("games:puzzles")
    else:
        onward = reverse("games:puzzle", args=[shelf, number % size_of(shelf) + 1])
    context = {
        "match": staged_match(found.start, found.seat, DEFENDER),
        "game": CATALOGUE[found.record.game],
        "state": standing["state"],
        "standing": standing,
        "attempt": attempt,
        "name": words.name_of(attempt),
        "onward": onward,
    }
    return render(request, "games/puzzles/table.html", context)
