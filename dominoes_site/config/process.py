"""What a process that holds hundreds of sockets needs of Python and of the system."""

import gc
import sys
import time
from datetime import UTC, datetime

if sys.platform != "win32":
    import resource

#: macOS calls its hard limit infinite, and may refuse more than this.
FILES_WANTED = 10_240 if sys.platform == "darwin" else 65_536
#: Python's own is 700, which each burst of moves would reach with nothing to collect.
NEW_OBJECTS_TO_A_COLLECTION = 10_000
#: Python's own is 10. A full collection walks every socket's objects, and no move runs meanwhile.
#: Closed sockets and finished matches are freed without one, so it has little to find.
PARTIAL_COLLECTIONS_TO_A_FULL_ONE = 70

_CLOCK_ORIGIN = time.time() - time.monotonic()


def allow_more_files() -> None:
    """Every socket takes a descriptor, and many systems start a program with 1,024 or fewer."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, FILES_WANTED)), hard))


def collect_less() -> None:
    """Call once start-up is over. It takes a fifth off the p99 of 200 matches."""
    # What exists by now is never looked at again, so what migrating left must go first.
    gc.collect()
    gc.freeze()
    _, middle, _ = gc.get_threshold()
    gc.set_threshold(NEW_OBJECTS_TO_A_COLLECTION, middle, PARTIAL_COLLECTIONS_TO_A_FULL_ONE)


def steady_seconds() -> float:
    """The time of day for timers, which goes on evenly when somebody sets the machine's clock."""
    return _CLOCK_ORIGIN + time.monotonic()


def steady_now() -> datetime:
    return datetime.fromtimestamp(steady_seconds(), UTC)
