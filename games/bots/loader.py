"""Loads the expert's search on first use, so that processes that never search stay small."""

import logging
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import psutil

from games.bots.apart import SearchProcess, python_command
from games.bots.reviews import Estimate
from games.engine import Move, View

logger = logging.getLogger(__name__)

SEARCH_MODULE = "games.bots.expert"
#: On a machine too busy to give the compiler any time, compile in this process after all.
COMPILE_TIMEOUT_SECONDS = 600
#: A priority class on Windows, and a niceness elsewhere.
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)

_no_warm_up = threading.Event()
_no_warm_up.set()
_apart: SearchProcess | None = None


class Expert(Protocol):
    """What `SEARCH_MODULE` offers."""

    def best_move(self, view: View, moves: list[Move], seed: int, hint: bool) -> Move: ...

    def estimate(
        self, view: View, moves: list[Move], seed: int, count: int, even: bool
    ) -> list[Estimate]: ...


def load_search() -> Expert:
    """Waits for any warm-up, and compiles the search if the cache is cold."""
    _no_warm_up.wait()
    return _apart or _import_search()


def _import_search() -> Expert:
    from games.bots import expert  # noqa: PLC0415 (importing it compiles it)

    return expert


def is_warming() -> bool:
    return not _no_warm_up.is_set()


def is_ready_soon() -> bool:
    """Whether a move or a hint may use the search, and keep nobody waiting for the compiler."""
    return not is_warming() and (_apart is None or _apart.is_ready_soon())


def warm_up() -> None:
    """Start getting the expert ready, and return at once. Until then it plays as medium."""
    if _apart:
        expect_search()
    elif not is_warming() and SEARCH_MODULE not in sys.modules:
        _start_warming(_import_search)


def keep_apart(add_games: Callable[[], None]) -> None:
    """In place of `warm_up`: from now on, search in a child that runs only while it is wanted.

    The child calls `add_games` when it meets a game that is not built in.
    """
    global _apart
    if _apart is None:
        _apart = SearchProcess(add_games)
        _start_warming(_apart.try_out)


def is_apart() -> bool:
    return _apart is not None


def expect_search() -> None:
    """If the search is kept apart, have it loaded for the next while. This returns at once."""
    if _apart and not is_warming():
        # Whoever does use the search will report that it can't start.
        with suppress(OSError):
            _apart.expect_use()


def _start_warming(load: Callable[[], object]) -> None:
    _no_warm_up.clear()
    threading.Thread(target=_warm, args=[load], name="expert-warm-up", daemon=True).start()


def _warm(load: Callable[[], object]) -> None:
    try:
        try:
            _fill_cache()
        except (OSError, subprocess.SubprocessError) as error:
            logger.warning("The expert's search could not be compiled ahead: %s", error)
        load()
    except Exception:
        logger.exception("The expert's search could not be loaded")
    finally:
        _no_warm_up.set()


def _fill_cache() -> None:
    """Compiling holds the GIL for seconds, which would stall this process's sockets."""
    command = python_command(f"import {SEARCH_MODULE}")
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as compiler:
        with suppress(psutil.Error):
            psutil.Process(compiler.pid).nice(LOW_PRIORITY)
        try:
            if compiler.wait(COMPILE_TIMEOUT_SECONDS):
                raise subprocess.CalledProcessError(compiler.returncode, command)
        finally:
            compiler.kill()
