"""Player programs: a `state` a line in, and a move a line out."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, Queue
from threading import Thread
from typing import IO, Any

import psutil

from games.engine import Move, NotationError

PREFIX = "exec:"
TOKEN_VARIABLE = "DOMINOES_TOKEN"
LONGEST_ANSWER_BYTES = 200
#: Of a program's standard error, in one match. The rest is dropped.
MOST_RELAYED_BYTES = 64 * 1024
#: How long a program has to end by itself, once its input or its output is closed.
ENDING_SECONDS = 1

#: Each program leads a process group, which outlasts it if it leaves a child behind.
_groups: set[int] = set()


class ProgramError(Exception):
    """It loses its match. The message completes "The program…"."""


def arguments_of(player: str) -> list[str]:
    """Split `exec:COMMAND` as a shell would, or raise `ValueError`."""
    arguments = shlex.split(player.removeprefix(PREFIX))
    if not arguments:
        raise ValueError(f"put a command after {PREFIX}")
    if not shutil.which(arguments[0]):
        raise ValueError(
            f"{arguments[0]} is not a program that can be run. For a script, name its "
            f'interpreter too, as in "{PREFIX}python3 bot.py"'
        )
    return arguments


@contextmanager
def none_left_behind() -> Iterator[None]:
    """For a command. Neither a signal to it nor its terminal's closing reaches its programs."""

    def end(number: int, _frame: object) -> None:
        _kill_groups(*_groups)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    # By name, since Windows has no SIGHUP.
    endings = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    fatal = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, end)
    try:
        yield
    finally:
        _kill_groups(*_groups)
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


class Program:
    """One process for one seat of one match.

    One that had two seats, or both sides of a mirrored deal, would know tiles that it may not see.
    """

    def __init__(self, player: str, seconds: float) -> None:
        self._arguments, self._seconds = arguments_of(player), seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._lines: Queue[bytes] = Queue()
        self._relay: Thread | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def move(self, state: Mapping[str, Any]) -> Move:
        try:
            self._require_silence()
            return self._ask(self._process or self._start(), state)
        except ProgramError:
            self.close(patience=0)
            raise

    def close(self, patience: float = ENDING_SECONDS) -> None:
        """The end of its input tells it that the match is over."""
        process, self._process = self._process, None
        if process is None:
            return
        family = _descendants(process.pid)
        _in_background(_close, process.stdin)
        with suppress(subprocess.TimeoutExpired):
            process.wait(patience)
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        _kill_groups(process.pid)
        process.wait()
        if self._relay:
            self._relay.join(ENDING_SECONDS)

    def _start(self) -> "subprocess.Popen[bytes]":
        inherited = {name: value for name, value in os.environ.items() if name != TOKEN_VARIABLE}
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                self._arguments,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env=inherited | {"PYTHONUNBUFFERED": "1"},
                start_new_session=True,
            )
        except OSError as error:
            raise ProgramError(f"could not be started: {error.strerror}") from None
        _groups.add(self._process.pid)
        _in_background(self._listen, self._process.stdout)
        self._relay = _in_background(_relay, self._process.stderr)
        return self._process

    def _ask(self, process: "subprocess.Popen[bytes]", state: Mapping[str, Any]) -> Move:
        # A program that has stopped reading must not hold this thread.
        _in_background(_send, process.stdin, f"{json.dumps(state)}\n".encode())
        try:
            line = self._lines.get(timeout=self._seconds)
        except Empty:
            # A child that it left behind may be keeping its output open.
            if (status := process.poll()) is not None:
                raise ProgramError(f"ended with status {status}") from None
            raise ProgramError(
                f"gave no answer within {self._seconds:g} s. It must end each one with a newline, "
                "and flush its output"
            ) from None
        if not line:
            with suppress(subprocess.TimeoutExpired):
                raise ProgramError(f"ended with status {process.wait(ENDING_SECONDS)}")
            raise ProgramError("closed its output")
        if len(line) > LONGEST_ANSWER_BYTES:
            raise ProgramError(f"flooded its output with over {LONGEST_ANSWER_BYTES} bytes a line")
        self._require_silence()
        answer = line.decode("utf-8-sig", "replace").strip()
        with suppress(NotationError):
            if str(move := Move.parse(answer.lower())) in state["legal"]:
                return move
        raise ProgramError(f"answered {answer!r}, but the legal moves were {state['legal']}")

    def _require_silence(self) -> None:
        if self._lines.empty():
            return
        if self._lines.get():
            raise ProgramError(
                "flooded its output with more than one line for a state. It may write anything "
                "else to standard error"
            )
        self._lines.put(b"")

    def _listen(self, output: IO[bytes]) -> None:
        """A few unread lines prove a flood, so it need not be read any further."""
        with output:
            for line in iter(partial(output.readline, LONGEST_ANSWER_BYTES + 1), b""):
                if self._lines.qsize() > 2:
                    break
                self._lines.put(line)
        self._lines.put(b"")


def _in_background(job: Callable[..., None], *arguments: object) -> Thread:
    thread = Thread(target=job, args=arguments, daemon=True)
    thread.start()
    return thread


def _send(pipe: IO[bytes], line: bytes) -> None:
    with suppress(OSError, ValueError):
        pipe.write(line)
        pipe.flush()


def _close(pipe: IO[bytes]) -> None:
    with suppress(OSError):
        pipe.close()


def _relay(errors: IO[bytes]) -> None:
    left = MOST_RELAYED_BYTES
    with errors:
        for line in iter(partial(errors.readline, MOST_RELAYED_BYTES), b""):
            if left > 0:
                sys.stderr.write(line.decode(errors="replace"))
            left -= len(line)


def _kill_groups(*groups: int) -> None:
    for group in groups:
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(group, signal.SIGTERM)
            else:
                os.killpg(group, signal.SIGKILL)
        _groups.discard(group)


def _descendants(pid: int) -> list[psutil.Process]:
    """Some may be in groups of their own."""
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []
