"""What the engine raises. Text that can't be read and a move that breaks a rule differ."""

from enum import StrEnum


class NotationError(ValueError):
    """The text is not a tile or a move."""


class DealError(ValueError):
    """The tiles can't be dealt now, or are not this round's set."""


class RecordError(ValueError):
    """A match record can't be read or replayed."""


class OptionError(ValueError):
    """The game has no such option, or no such value for it."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option


class Fault(StrEnum):
    """The rule that a move breaks."""

    NO_ROUND = "no round is being played"
    NOT_IN_HAND = "the tile is not in the hand of the seat on turn"
    NO_SUCH_END = "that end is not open to the seat on turn"
    NO_MATCH = "the tile does not match that end"
    MUST_COVER = "the open double must be covered first"
    MUST_LEAD = "the highest double, or else the heaviest tile, must be led"
    MUST_PLAY = "a playable tile must be played"
    MUST_DRAW = "a tile must be drawn before passing"
    CANNOT_DRAW = "no tile can be drawn now"
    CANNOT_STOP = "only a run with no open double can be stopped"
    CANNOT_CEDE = "the lead can't be ceded now"
    IN_A_RUN = "in a run, a seat plays on its own train or stops"


class IllegalMoveError(ValueError):
    """The move is well formed, but the rules don't allow it in this position."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault
