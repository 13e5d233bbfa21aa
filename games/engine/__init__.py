"""The rules of all four games, as pure functions over frozen states.

The names exported here are the project's offered Python interface.
"""

from games.engine.boards import Board, Laid, Line, Trains
from games.engine.catalogue import GAMES
from games.engine.errors import DealError, Fault, IllegalMoveError, NotationError, RecordError
from games.engine.moves import DRAW, PASS, TIMEOUT, Move
from games.engine.records import Record, RoundRecord, positions, replay
from games.engine.rules import Rules
from games.engine.state import Deal, Ending, Event, RoundResult, State
from games.engine.tiles import Tile
from games.engine.views import View, view_for

__all__ = [
    "DRAW",
    "GAMES",
    "PASS",
    "TIMEOUT",
    "Board",
    "Deal",
    "DealError",
    "Ending",
    "Event",
    "Fault",
    "IllegalMoveError",
    "Laid",
    "Line",
    "Move",
    "NotationError",
    "Record",
    "RecordError",
    "RoundRecord",
    "RoundResult",
    "Rules",
    "State",
    "Tile",
    "Trains",
    "View",
    "positions",
    "replay",
    "view_for",
]
