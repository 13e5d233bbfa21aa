"""Each match as this process last wrote it, which saves the next change a read.

It can't mislead: if anything has changed the match since, the write is refused.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from games.models import Match

MOST_MATCHES = 2000
#: A player's name can change with no change to the match, so it is read again after this long.
FRESH_FOR = timedelta(minutes=1)


class Memory:
    """Of one match."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.match: Match | None = None
        self.read_at: datetime | None = None

    def recall(self, now: datetime) -> Match | None:
        is_fresh = self.read_at is not None and abs(now - self.read_at) < FRESH_FOR
        return self.match if is_fresh else None

    def keep(self, match: Match, read_at: datetime) -> None:
        self.forget()
        self.match, self.read_at = match, read_at

    def forget(self) -> None:
        if self.match:
            # These point back to it, and so would leave it for the garbage collector.
            for name in ("seat_list", "next_round", "staged"):
                vars(self.match).pop(name, None)
        self.match = None


_memories: OrderedDict[str, Memory] = OrderedDict()
_guard = threading.Lock()


@contextmanager
def memory_of(match_id: str) -> Iterator[Memory]:
    """For one thread at a time. A match that is kept here must not be used after the block."""
    with _guard:
        memory = _memories.setdefault(match_id, Memory())
        _memories.move_to_end(match_id)
        if len(_memories) > MOST_MATCHES:
            _, oldest = _memories.popitem(last=False)
            if oldest.lock.acquire(blocking=False):
                oldest.forget()
                oldest.lock.release()
    with memory.lock:
        try:
            yield memory
        except BaseException:
            # The match may be half changed.
            memory.forget()
            raise
