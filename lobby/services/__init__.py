"""Every write to a table.

They all hold one lock. Pairing is quick and rare beside moves, and one at a time it can't make two
matches of one table, nor two lonely tables of two people who pressed together.
"""

from lobby.services.core import LobbyError
from lobby.services.hosting import change_rules, put_computer, start_early, swap_seats, unseat
from lobby.services.joining import (
    Setup,
    challenge,
    decline,
    find_match,
    join_table,
    leave_table,
    open_private_table,
    rename,
)
from lobby.services.tending import (
    adopt_place,
    follow_block,
    follow_rematch,
    note_visit,
    purge_tables,
    tend_tables,
)

__all__ = [
    "LobbyError",
    "Setup",
    "adopt_place",
    "challenge",
    "change_rules",
    "decline",
    "find_match",
    "follow_block",
    "follow_rematch",
    "join_table",
    "leave_table",
    "note_visit",
    "open_private_table",
    "purge_tables",
    "put_computer",
    "rename",
    "start_early",
    "swap_seats",
    "tend_tables",
    "unseat",
]
