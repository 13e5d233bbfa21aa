"""The search is loaded late and in the background, and its failures stop no match."""

import logging
import random
import re
import subprocess
import sys
import threading
from pathlib import Path

import numba
import pytest

from games.bots import Reason, advise, choose_move, expert, loader, warm_up
from games.bots.search import jit
from games.bots.trains import playouts as train_playouts
from games.bots.two_hands import playouts as line_playouts
from tests.games.bots.positions import choices
from tests.support.playouts import view_on_turn

ROOT = Path(loader.__file__).parents[2]


def run_python(script):
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def move_of(level, view):
    return choose_move(view, level, random.Random(0))


@pytest.fixture
def disputed():
    """A view in which the expert and medium differ."""
    views = map(view_on_turn, choices("draw", 40))
    return next(view for view in views if move_of("expert", view) != move_of("medium", view))


def test_numba_is_loaded_by_a_warm_up_and_not_before_and_comes_from_the_cache():
    assert run_python(
        "import sys, games.bots\n"
        "print('numba' in sys.modules or 'numpy' in sys.modules)\n"
        "games.bots.warm_up()\n"
        "games.bots.loader.load_search()\n"
        "print(games.bots.loader.is_warming())\n"
        "print(len(games.bots.line.playouts.play_out.stats.cache_hits))"
    ) == ["False", "False", "1"]


def test_the_expert_plays_as_medium_until_the_warm_up_ends(disputed, monkeypatch):
    searched, compiled = move_of("expert", disputed), threading.Event()
    monkeypatch.setattr(loader, "_fill_cache", compiled.wait)
    monkeypatch.delitem(sys.modules, loader.SEARCH_MODULE)
    warm_up()
    try:
        assert move_of("expert", disputed) == move_of("medium", disputed)
        advice = advise(disputed, random.Random(0))
        assert advice.move == move_of("medium", disputed)
        assert advice.reason != Reason.PLAYS_OUT_BEST
    finally:
        compiled.set()
        loader.load_search()
    assert move_of("expert", disputed) == searched


def test_a_failed_warm_up_is_logged_and_ends(monkeypatch, caplog):
    monkeypatch.setattr(loader, "SEARCH_MODULE", "games.bots.missing")
    monkeypatch.setattr(loader, "_import_search", lambda: __import__(loader.SEARCH_MODULE))
    warm_up()
    with pytest.raises(ModuleNotFoundError):
        loader.load_search()
    assert [record.levelno for record in caplog.records] == [logging.WARNING, logging.ERROR]
    assert not loader.is_warming()


def test_a_failed_search_plays_as_medium_and_logs_no_tile(disputed, monkeypatch, caplog):
    def fail(view, seed):
        raise KeyError(f"{view.hand} {view.hand[0]}")

    monkeypatch.setattr(expert, "search_for", fail)
    assert move_of("expert", disputed) == move_of("medium", disputed)
    assert "search failed in draw, so it plays as medium: KeyError" in caplog.text
    assert not re.search(r"Tile\(|\s\d-\d\b", caplog.text)


def test_the_cache_goes_elsewhere_when_the_package_is_read_only(tmp_path, monkeypatch):
    # A file in a folder's place stops even the superuser.
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    monkeypatch.setattr(jit, "_PACKAGE", tmp_path)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("DOMINOES_HOME", str(tmp_path / "site"))
    assert jit.cache_folder().is_relative_to(tmp_path / "site")
    monkeypatch.delenv("DOMINOES_HOME")
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "user")
    assert jit.cache_folder().is_relative_to(tmp_path / "user")
    monkeypatch.setattr(Path, "home", lambda: blocked)
    assert jit.cache_folder() is None


def test_a_kernel_compiles_with_nowhere_to_cache_it(monkeypatch):
    def double(number: int) -> int:
        return 2 * number

    monkeypatch.setattr(jit, "_CACHE", None)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    compiled = jit.kernel(double)
    assert (compiled(21), compiled.stats.cache_path) == (42, None)


def test_a_change_to_any_source_changes_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_PACKAGE", tmp_path)
    before = jit.cache_folder()
    (tmp_path / "line").mkdir()
    (tmp_path / "line" / "rules.py").write_text("SIZE = 1")
    assert jit.cache_folder() != before


def test_every_kernel_is_in_a_file_that_names_the_cache():
    sources = jit._PACKAGE.rglob("*.py")
    folders = {path.parent for path in sources if "@kernel" in path.read_text()}
    assert folders
    assert jit._PACKAGE not in folders


def test_playouts_release_the_gil():
    assert line_playouts.play_out.targetoptions["nogil"]
    assert train_playouts.play_out.targetoptions["nogil"]
