from games.models.history import Round, SeatReview, StoredMove
from games.models.match import (
    KEPT_FOR,
    NOTICE,
    TURN_SECONDS,
    EndDetail,
    EndReason,
    GameChoice,
    Kind,
    Match,
    Pace,
    Phase,
    Ruling,
    Seat,
    new_id,
)
from games.models.presence import Connection, Downtime, Process, Topic
from games.models.puzzles import Attempt, Shelf
from games.models.seat_links import SeatLink

__all__ = [
    "KEPT_FOR",
    "NOTICE",
    "TURN_SECONDS",
    "Attempt",
    "Connection",
    "Downtime",
    "EndDetail",
    "EndReason",
    "GameChoice",
    "Kind",
    "Match",
    "Pace",
    "Phase",
    "Process",
    "Round",
    "Ruling",
    "Seat",
    "SeatLink",
    "SeatReview",
    "Shelf",
    "StoredMove",
    "Topic",
    "new_id",
]
