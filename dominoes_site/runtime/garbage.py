"""Keeps Python's collector from stopping a process that holds hundreds of sockets."""

import gc

#: Python's own is 10. A full collection walks every socket's objects, and no move runs meanwhile.
#: Closed sockets and finished matches are freed without one, so it has little to find.
PARTIAL_COLLECTIONS_TO_A_FULL_ONE = 1000


def collect_less() -> None:
    """Call once start-up is over. What exists by then is never looked at again."""
    gc.freeze()
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, PARTIAL_COLLECTIONS_TO_A_FULL_ONE)
