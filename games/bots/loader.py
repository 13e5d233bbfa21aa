"""Loads the expert's search on first use, so that processes that never search stay small."""

import logging
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import psutil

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


class Expert(Protocol):
    """What `SEARCH_MODULE` offers."""

    def best_move(self, view: View, moves: list[Move], seed: int, hint: bool) -> Move: ...

    def estimate(
        self, view: View, moves: list[Move], seed: int, count: int, even: bool
    ) -> list[Estimate]: ...


def load_search() -> Expert:
    """Waits for any warm-up, and compiles the search if the cache is cold."""
    _no_warm_up.wait()
    return _import_search()


def _import_search() -> Expert:
    from games.bots import expert  # noqa: PLC0415 (importing it compiles it)

    return expert


def is_warming() -> bool:
    return not _no_warm_up.is_set()


def warm_up() -> None:
    """Start getting the expert ready, and return at once. Until then it plays as medium."""
    if not is_warming() and SEARCH_MODULE not in sys.modules:
        _no_warm_up.clear()
        threading.Thread(target=_warm, name="expert-warm-up", daemon=True).start()


def _warm() -> None:
    try:
        try:
            _fill_cache()
        except (OSError, subprocess.SubprocessError) as error:
            logger.warning("The expert's search could not be compiled ahead: %s", error)
        _import_search()
    except Exception:
        logger.exception("The expert's search could not be loaded")
    finally:
        _no_warm_up.set()


def _fill_cache() -> None:
    """Compiling holds the GIL for seconds, which would stall this process's sockets."""
    root = str(Path(__file__).parents[2])
    script = f"import sys; sys.path.insert(0, sys.argv[1]); import {SEARCH_MODULE}"
    command = [sys.executable, "-P", "-c", script, root]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as compiler:
        with suppress(psutil.Error):
            psutil.Process(compiler.pid).nice(LOW_PRIORITY)
        try:
            if compiler.wait(COMPILE_TIMEOUT_SECONDS):
                raise subprocess.CalledProcessError(compiler.returncode, command)
        finally:
            compiler.kill()
