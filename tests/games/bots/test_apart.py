"""The search in a child process gives the same answers, and comes and goes unnoticed."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest

from games.bots import apart, choose_move, expert, loader
from games.bots.apart import KEPT_FOR_SECONDS, SearchProcess, SearchProcessError
from games.bots.levels import medium_move
from games.bots.plays import distinct_moves
from games.engine import GAMES
from tests.games.bots import added_game
from tests.games.bots.positions import choices
from tests.support.playouts import view_on_turn
from tests.support.programs import wait_until


def searchers():
    found = []
    for child in psutil.Process().children():
        try:
            found += [child] if "games.bots.searcher" in " ".join(child.cmdline()) else []
        except psutil.NoSuchProcess:
            continue
    return found


def a_quiet_while_later():
    return time.monotonic() + KEPT_FOR_SECONDS


@pytest.fixture
def search():
    yield SearchProcess(added_game.add)
    for child in searchers():
        child.kill()
    wait_until(lambda: not searchers(), "the child to end")


@pytest.fixture
def view():
    """One in which the expert and medium differ."""
    views = map(view_on_turn, choices("draw", 40))
    return next(view for view in views if best_of(expert, view) != medium_move(view))


def best_of(search, view):
    return search.best_move(view, distinct_moves(view), 1, False)


def test_questions_asked_at_once_each_get_the_answer_that_this_process_gives(search):
    def answers(search, view):
        return best_of(search, view), search.estimate(view, distinct_moves(view), 1, 32, True)

    games = ("duel", "all-fives", "partners", "mexican-train")
    views = [view_on_turn(state) for game in games for state in choices(game, 2)]
    with ThreadPoolExecutor(4) as threads:
        given = list(threads.map(lambda view: answers(search, view), views))
    assert given == [answers(expert, view) for view in views]
    assert len(searchers()) == 1


def test_the_child_ends_after_a_quiet_while_and_the_next_question_starts_another(search, view):
    best = best_of(search, view)
    [first] = searchers()
    search.end_if_unwanted(time.monotonic())
    assert (best_of(search, view), searchers()) == (best, [first])

    search.end_if_unwanted(a_quiet_while_later())
    wait_until(lambda: not first.is_running(), "the child to end")
    assert best_of(search, view) == best


def test_a_child_that_dies_fails_its_question_and_is_replaced(search, view):
    search.expect_use()
    [child] = searchers()
    child.suspend()
    answer = search._running_child().ask("best_move", view, (distinct_moves(view), 1, False))
    child.kill()
    with pytest.raises(SearchProcessError, match="ended"):
        answer.result()
    assert best_of(search, view) == best_of(expert, view)


def test_a_slow_load_keeps_nobody_waiting(search, view, monkeypatch):
    monkeypatch.setattr(loader, "_apart", search)
    monkeypatch.setattr(apart, "LOAD_PATIENCE_SECONDS", 0)
    loader.expect_search()
    [child] = searchers()
    child.suspend()
    assert choose_move(view, "expert", random.Random(0)) == medium_move(view)


def test_a_failed_search_says_where_and_names_no_tile(search, view):
    with pytest.raises(SearchProcessError, match="in search_for") as failure:
        search.best_move(replace(view, turn=None), [], 1, False)
    assert not re.search(r"Tile\(|\s\d-\d\b", str(failure.value))
    assert best_of(search, view) == best_of(expert, view)


def test_the_child_knows_a_game_that_an_app_has_added(search, monkeypatch):
    rules = added_game.Barricade()
    monkeypatch.setitem(GAMES, rules.key, rules)
    view = view_on_turn(choices(rules.key, 1)[0])
    assert best_of(search, view) == best_of(expert, view)
