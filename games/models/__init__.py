from games.models.history import Round, StoredMove
from games.models.match import EndReason, GameChoice, Kind, Match, Pace, Phase, Seat, new_id
from games.models.presence import Connection, Process

__all__ = [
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
    "StoredMove",
    "new_id",
]
