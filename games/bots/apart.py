"""The expert's search in a child process, which ends when nobody has wanted it for a while.

Numba doubles the memory of a site's process, and can't be unloaded.
"""

import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple, cast

from games.bots.reviews import Estimate
from games.engine import Move, View

KEPT_FOR_SECONDS = 60
LOOK_EVERY_SECONDS = 2
#: Loading takes about a second. Whatever takes longer than this, a player should not wait for.
LOAD_PATIENCE_SECONDS = 2


class Question(NamedTuple):
    number: int
    #: Of `games.bots.expert`, which is called with the view and the arguments.
    function: str
    view: View
    arguments: tuple[object, ...]


class Answer(NamedTuple):
    number: int
    result: object = None
    failure: str = ""


class SearchProcessError(RuntimeError):
    """The message never names a tile."""


def describe(error: Exception) -> str:
    """Where a search failed, but not the error's message, which might quote a hand."""
    if isinstance(error, SearchProcessError):
        return str(error)
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


def python_command(script: str) -> list[str]:
    """Runs a script on this copy of `games`, wherever it is installed."""
    script = f"import sys; sys.path.insert(0, sys.argv[1]); {script}"
    return [sys.executable, "-P", "-c", script, str(Path(__file__).parents[2])]


class SearchProcess:
    """Stands for `games.bots.expert`, and starts a child whenever it needs one."""

    def __init__(self, add_games: Callable[[], None]) -> None:
        self._add_games = add_games
        self._child: _Child | None = None
        self._wanted_until = 0.0
        self._lock = threading.RLock()

    def best_move(self, view: View, moves: list[Move], seed: int, hint: bool) -> Move:
        return cast(Move, self._ask("best_move", view, moves, seed, hint))

    def estimate(
        self, view: View, moves: list[Move], seed: int, count: int, even: bool
    ) -> list[Estimate]:
        return cast(list[Estimate], self._ask("estimate", view, moves, seed, count, even))

    def expect_use(self) -> None:
        self._wanted_child()

    def is_ready_soon(self) -> bool:
        """Waits, but only for a load that has just begun."""
        child = self._wanted_child()
        return child.settled.wait(child.started_at + LOAD_PATIENCE_SECONDS - time.monotonic())

    def try_out(self) -> None:
        """Load it once, so that a fault shows now, and one with no cache is compiled now."""
        with self._lock:
            child = self._running_child()
        child.settled.wait()
        if child.has_failed_to_load:
            raise SearchProcessError("its process ended")

    def end_if_unwanted(self, now: float) -> None:
        """`now` is by `time.monotonic`."""
        with self._lock:
            if self._child and self._child.is_dispensable and now >= self._wanted_until:
                self._child.end()

    def _ask(self, function: str, view: View, *arguments: object) -> object:
        with self._lock:
            answer = self._wanted_child().ask(function, view, arguments)
        return answer.result()

    def _wanted_child(self) -> "_Child":
        with self._lock:
            self._wanted_until = time.monotonic() + KEPT_FOR_SECONDS
            return self._running_child()

    def _running_child(self) -> "_Child":
        if self._child is None or self._child.has_ended:
            self._child = _Child(self._add_games)
            threading.Thread(target=self._watch, args=[self._child], daemon=True).start()
        return self._child

    def _watch(self, child: "_Child") -> None:
        while not child.has_ended:
            time.sleep(LOOK_EVERY_SECONDS)
            self.end_if_unwanted(time.monotonic())


class _Child:
    """One run of `games.bots.searcher`."""

    def __init__(self, add_games: Callable[[], None]) -> None:
        self.started_at = time.monotonic()
        #: Set once it has loaded the search, or ended without.
        self.settled = threading.Event()
        self.has_ended = False
        self._is_cached: bool | None = None
        self._numbers = count()
        self._awaited: dict[int, Future[object]] = {}
        command = python_command("from games.bots.searcher import main; main()")
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=quiet)
        self._input = cast(IO[bytes], self._process.stdin)
        self._send(add_games)
        threading.Thread(target=self._listen, name="search", daemon=True).start()

    @property
    def has_failed_to_load(self) -> bool:
        return self.has_ended and self._is_cached is None

    @property
    def is_dispensable(self) -> bool:
        """With no cache, the next one would have to compile the search again."""
        return bool(self._is_cached) and not self._awaited

    def ask(self, function: str, view: View, arguments: tuple[object, ...]) -> Future[object]:
        number, answer = next(self._numbers), Future[object]()
        self._awaited[number] = answer
        self._send(Question(number, function, view, arguments))
        if self.has_ended:
            self._fail_awaited()
        return answer

    def end(self) -> None:
        self.has_ended = True
        self._process.kill()

    def _send(self, message: object) -> None:
        # If it has ended, `_listen` tells whoever is waiting.
        with suppress(OSError, ValueError):
            self._input.write(pickle.dumps(message))
            self._input.flush()

    def _listen(self) -> None:
        output = cast(IO[bytes], self._process.stdout)
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._process:
            try:
                self._is_cached = pickle.load(output)
                self.settled.set()
                while True:
                    self._hand_over(pickle.load(output))
            finally:
                self.end()
                self.settled.set()
                self._fail_awaited()

    def _hand_over(self, answer: Answer) -> None:
        awaited = self._awaited.pop(answer.number)
        if answer.failure:
            awaited.set_exception(SearchProcessError(answer.failure))
        else:
            awaited.set_result(answer.result)

    def _fail_awaited(self) -> None:
        with suppress(KeyError):
            while True:
                self._awaited.popitem()[1].set_exception(SearchProcessError("its process ended"))
