"""The puzzles' front page, each puzzle's table, and the moves and calls for help that it sends."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.guests import current_player, ensure_player
from games.bots.plays import unseen_tiles
from games.catalogue import CATALOGUE
from games.engine import TIMEOUT, IllegalMoveError, Move, NotationError, view_for
from games.frames.snapshots import staged_match, staged_snapshot
from games.models import Attempt, Shelf
from games.puzzles import attempts, words
from games.puzzles.attempts import Days, attempt_of, next_number, puzzle_of, solved_by
from games.puzzles.shelves import day_of, is_open, next_midnight, size_of
from games.puzzles.solver import Solver, best_move
from games.views.responses import json_error


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    today = day_of(now)
    levels = [
        {"shelf": shelf, "solved": len(solved_by(player, shelf))}
        for shelf in (Shelf.EASY, Shelf.MEDIUM, Shelf.HARD)
    ]
    context = {
        "days": Days(solved_by(player, Shelf.DAILY), today),
        "yesterday": today - 1,
        "midnight": next_midnight(now),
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
    player = current_player(request)
    attempt = attempt_of(player, shelf, number)
    found, standing = puzzle_of(attempt), standing_of(request, attempt)
    if shelf == Shelf.DAILY:
        onward = reverse("games:puzzles")
    else:
        onward = reverse("games:puzzle", args=[shelf, number % size_of(shelf) + 1])
    context = {
        "match": staged_match(found.start, found.seat, DEFENDER, player),
        "game": CATALOGUE[found.record.game],
        "state": standing["state"],
        "standing": standing,
        "attempt": attempt,
        "name": words.name_of(attempt),
        "onward": onward,
    }
    return render(request, "games/puzzles/table.html", context)


#: The level that the other seat is shown to have.
DEFENDER = "expert"

Answer = dict[str, Any]


class StepForm(forms.Form):
    version = forms.IntegerField()
    move = forms.CharField(required=False, max_length=20)
    help = forms.IntegerField(
        required=False, min_value=Attempt.Help.COUNT, max_value=Attempt.Help.MOVE
    )

    def clean_move(self) -> str:
        if self.cleaned_data["move"] == str(TIMEOUT):
            raise forms.ValidationError("only a clock makes that move")
        return str(self.cleaned_data["move"])


def shelf_named(name: str) -> Shelf:
    if name not in Shelf.values:
        raise Http404
    return Shelf(name)


@require_POST
def step(request: HttpRequest, name: str, number: int) -> JsonResponse:
    shelf, now, form = shelf_named(name), timezone.now(), StepForm(request.POST)
    if not is_open(shelf, number, now):
        return json_error(_("This puzzle is not open. Go to Puzzles for one that is."), 404)
    if not form.is_valid() or bool(form.cleaned_data["move"]) == bool(form.cleaned_data["help"]):
        return json_error(_("Send the table’s version, with either a move or a step of help."), 400)
    try:
        limits.spend(puzzle=limits.address_of(request))
        with attempts.changing(ensure_player(request), shelf, number, now) as attempt:
            answer = _take_step(attempt, **form.cleaned_data)
    except limits.OverLimitError as over:
        message = _("Too many puzzle moves have been made from here just now.")
        return json_error(f"{message} {over.advice}", 429, retry_after=over.seconds)
    except (NotationError, IllegalMoveError):
        return json_error(_("That move can’t be played here."), 400)
    return JsonResponse({"standing": standing_of(request, attempt), **answer})


def _take_step(attempt: Attempt, version: int, move: str, help: int | None) -> Answer:
    state = attempts.position_of(attempt)
    if state.turn is None or version != len(state.events):
        # Another tab has moved on, or this was sent twice.
        return {"verdict": "stale"}
    if move:
        wins, line = attempts.try_move(attempt, Move.parse(move))
        states = [staged_snapshot(each, state.turn, DEFENDER, attempt.user) for each in line]
        return {"verdict": "wins" if wins else "fails", "line": states}
    assert help
    attempt.help = max(attempt.help, help)
    if help == Attempt.Help.COUNT:
        return {"verdict": "helped"}
    solver = Solver()
    best = best_move(solver, state)
    hint = {"move": str(best), "message": words.why_it_wins(solver, state, best)}
    return {"verdict": "helped", "hint": hint}


def standing_of(request: HttpRequest, attempt: Attempt) -> Answer:
    state, seat = attempts.position_of(attempt), attempts.puzzle_of(attempt).seat
    unseen = unseen_tiles(view_for(state, seat))
    return {
        "state": staged_snapshot(state, seat, DEFENDER, current_player(request)),
        "begun": bool(attempt.moves),
        "unseen": [str(tile) for tile in reversed(unseen)] if attempt.help else None,
        "result": _result(request, attempt) if attempt.solved else None,
    }


def _result(request: HttpRequest, attempt: Attempt) -> Answer:
    streak, path = 0, reverse("games:puzzle", args=[attempt.shelf, attempt.number])
    if attempt.shelf == Shelf.DAILY:
        streak = Days(solved_by(attempt.user, Shelf.DAILY), day_of(timezone.now())).streak
        path = reverse("games:next_puzzle", args=[Shelf.DAILY])
    lines = [words.describe_result(attempt), *([words.describe_streak(streak)] if streak else [])]
    share = words.to_share(attempt, streak, request.build_absolute_uri(path))
    return {"message": " ".join(lines), "share": share}
