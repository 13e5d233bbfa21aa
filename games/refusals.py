"""Saying no to a player, with a reason for programs and a message for people."""

from enum import StrEnum

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Fault


class Refusal(StrEnum):
    """The `reason` of a `refused` message."""

    MALFORMED = "malformed"
    NOT_SEATED = "not-seated"
    STALE = "stale"
    NOT_YOUR_TURN = "not-your-turn"
    LATE = "late"
    ILLEGAL = "illegal"
    NOT_ALLOWED = "not-allowed"
    TOO_FAST = "too-fast"
    UNAVAILABLE = "unavailable"


_MESSAGES = {
    Refusal.MALFORMED: _("That message could not be read."),
    Refusal.NOT_SEATED: _("You are not playing in this match."),
    Refusal.STALE: _("The table had already changed. Here is the current position."),
    Refusal.NOT_YOUR_TURN: _("It is not your turn."),
    Refusal.LATE: _("Time ran out before that move arrived."),
    Refusal.NOT_ALLOWED: _("That is not possible now."),
    Refusal.TOO_FAST: _("Too many messages. Please slow down."),
    Refusal.UNAVAILABLE: _("The server could not do that. Please try again."),
}

FAULT_MESSAGES = {
    Fault.NO_ROUND: _("No round is being played."),
    Fault.NOT_IN_HAND: _("That tile is not in your hand."),
    Fault.NO_SUCH_END: _("That end is not open to you."),
    Fault.NO_MATCH: _("That tile does not match that end."),
    Fault.MUST_COVER: _("The open double must be covered first."),
    Fault.MUST_LEAD: _("You must lead the tile that won you the first turn."),
    Fault.MUST_PLAY: _("You have a tile that fits, so you must play."),
    Fault.MUST_DRAW: _("You must draw before you can pass."),
    Fault.CANNOT_DRAW: _("You can't draw now."),
    Fault.CANNOT_STOP: _("You can stop only in a run, with no double to cover."),
    Fault.CANNOT_CEDE: _("You can’t give the lead to a partner now."),
    Fault.IN_A_RUN: _("In a run, you play on your own train or stop."),
}


class RefusedError(Exception):
    """Raised before anything is written."""

    def __init__(self, reason: Refusal, message: StrOrPromise | None = None) -> None:
        self.reason = reason
        self.message = str(message or _MESSAGES[reason])
        super().__init__(self.message)
