"""The time of day for timers, which goes on evenly when somebody sets the machine's clock."""

import time
from datetime import UTC, datetime

_ORIGIN = time.time() - time.monotonic()


def seconds() -> float:
    return _ORIGIN + time.monotonic()


def now() -> datetime:
    return datetime.fromtimestamp(seconds(), UTC)
