"""Database work for sockets.

Channels' `database_sync_to_async` has one thread for all sockets, so one slow query would hold up
every match. These threads also keep their connections, which no page can then take. Moves have
threads of their own, and other work gives way to them, so that none is slowed by a crowd that is
arriving or leaving.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils import translation

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

#: Set whenever the database fails a socket, until the pulse has put that on record.
database_failed = threading.Event()

#: The longest that a job waits for a gap between moves, so that none starves.
GIVE_WAY_SECONDS = 0.02

_moves_under_way: set[asyncio.Future[Any]] = set()
_no_moves = threading.Event()
_no_moves.set()
_for_moves = ThreadPoolExecutor(settings.MOVE_THREADS, thread_name_prefix="move")
_for_the_rest = ThreadPoolExecutor(settings.SOCKET_THREADS, thread_name_prefix="socket")


async def in_thread(
    function: Callable[[*Arguments], Result], *arguments: *Arguments, urgent: bool = False
) -> Result:
    """Run `function`, which must be safe to run twice, in the caller's language."""
    language = translation.get_language()

    def run() -> Result:
        translation.activate(language)
        if not urgent:
            # Threads share one interpreter, so having its own is not enough to put a move first.
            # Waiting takes 30% off the median move of 300 matches.
            _no_moves.wait(GIVE_WAY_SECONDS)
        was_connected = connection.connection is not None
        try:
            return function(*arguments)
        except (InterfaceError, OperationalError):
            database_failed.set()
            connection.close()
            if not was_connected:
                raise
            # A kept connection learns that the database restarted only by failing.
            return function(*arguments)

    executor = _for_moves if urgent else _for_the_rest
    job = asyncio.get_running_loop().run_in_executor(executor, run)
    if urgent:
        _moves_under_way.add(job)
        _no_moves.clear()
        job.add_done_callback(_note_move_done)
    return await job


def _note_move_done(job: asyncio.Future[Any]) -> None:
    _moves_under_way.discard(job)
    if not _moves_under_way:
        _no_moves.set()
