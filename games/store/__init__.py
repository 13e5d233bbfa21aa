"""Reading and writing a match in one statement each. This is the only hand-written SQL in `games`.

Building a query costs the ORM more than it costs the database to run it.
"""

from games.store.reading import is_anyone_flagged, load, lock
from games.store.writing import ConflictError, save, stage_delete, stage_insert, stage_update

__all__ = [
    "ConflictError",
    "is_anyone_flagged",
    "load",
    "lock",
    "save",
    "stage_delete",
    "stage_insert",
    "stage_update",
]
