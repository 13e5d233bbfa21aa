"""The rules of every game, as pure functions over frozen states.

The names exported here are the project's offered Python interface.
"""

from games.engine.boards import Board, Laid, Line, Trains
from games.engine.errors import (
    DealError,
    Fault,
    IllegalMoveError,
    NotationError,
    OptionError,
    RecordError,
)
from games.engine.notation import CEDE, DRAW, PASS, STOP, TIMEOUT, Move, Tile
from games.engine.options import Option, Options
from games.engine.records import Record, RoundRecord, positions, replay
from games.engine.rules import Leaving, Rules
from games.engine.state import Deal, Ending, Event, RoundResult, State
from games.engine.variants import GAMES, rules_of
from games.engine.views import View, view_for

__all__ = [
    "CEDE",
    "DRAW",
    "GAMES",
    "PASS",
    "STOP",
    "TIMEOUT",
    "Board",
    "Deal",
    "DealError",
    "Ending",
    "Event",
    "Fault",
    "IllegalMoveError",
    "Laid",
    "Leaving",
    "Line",
    "Move",
    "NotationError",
    "Option",
    "OptionError",
    "Options",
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
    "rules_of",
    "view_for",
]
