from games.models.history import Round, StoredMove
from games.models.match import (
    TURN_SECONDS,
    EndReason,
    GameChoice,
    Kind,
    Match,
    Pace,
    Phase,
    Seat,
    new_id,
)
from games.models.presence import Connection, Process
from games.models.puzzles import Attempt, Shelf
from games.models.review import SeatReview

__all__ = [
    "TURN_SECONDS",
    "Attempt",
    "Connection",
    "EndReason",
    "GameChoice",
    "Kind",
    "Match",
    "Pace",
    "Phase",
    "Process",
    "Round",
    "Seat",
    "SeatReview",
    "Shelf",
    "StoredMove",
    "new_id",
]
