"""Keeps Python's collector from stopping a process that holds hundreds of sockets."""

import gc

#: Python's own is 700, which each burst of moves would reach with nothing to collect.
NEW_OBJECTS_TO_A_COLLECTION = 10_000
#: Python's own is 10. A full collection walks every socket's objects, and no move runs meanwhile.
#: Closed sockets and finished matches are freed without one, so it has little to find.
PARTIAL_COLLECTIONS_TO_A_FULL_ONE = 70


def collect_less() -> None:
    """Call once start-up is over. What exists by then is never looked at again."""
    gc.freeze()
    _, middle, _ = gc.get_threshold()
    gc.set_threshold(NEW_OBJECTS_TO_A_COLLECTION, middle, PARTIAL_COLLECTIONS_TO_A_FULL_ONE)
