"""How long this process keeps people waiting for pages."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

SLOW_SECONDS = 1.0
LATELY_SECONDS = 2.0


class PageTimes:
    def __init__(self) -> None:
        #: When each request that has no answer yet arrived, the oldest first.
        self._arrivals: dict[object, float] = {}
        #: When each of the latest was answered, and how long it took.
        self._parts: deque[tuple[float, float]] = deque(maxlen=8)
        self._wholes: deque[tuple[float, float]] = deque(maxlen=8)

    @contextmanager
    def timing(self, is_part: bool = False) -> Iterator[None]:
        self._arrivals[request := object()] = time.monotonic()
        try:
            yield
        finally:
            now, answers = time.monotonic(), self._parts if is_part else self._wholes
            answers.append((now, now - self._arrivals.pop(request)))

    @property
    def longest_wait(self) -> float:
        """Of those that are waiting now, in seconds."""
        now = time.monotonic()
        return now - next(iter(self._arrivals.values()), now)

    @property
    def are_slow(self) -> bool:
        return self.longest_wait > SLOW_SECONDS

    @property
    def of_a_refetch(self) -> float:
        """The seconds that one takes just now. Browsers ask for a part, but programs may not."""
        lately = time.monotonic() - LATELY_SECONDS
        for answers in (self._parts, self._wholes):
            if times := [seconds for answered_at, seconds in answers if answered_at > lately]:
                return sum(times) / len(times)
        return 0


page_times = PageTimes()
