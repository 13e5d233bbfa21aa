"""Words for the notes that a socket sends. They travel as codes, and are worded for each reader."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.bots import Advice, Reason
from games.engine import Move
from games.frames.reasons import explain

PHRASES = {
    "hello": _("Hello!"),
    "good-luck": _("Good luck!"),
    "nice-move": _("Nice move!"),
    "oops": _("Oops!"),
    "thanks": _("Thanks!"),
    "good-game": _("Good game!"),
}


def worded(note: dict[str, Any]) -> dict[str, Any]:
    """The note with its `message` in the active language, if it is of a kind that has one."""
    if note["type"] == "said":
        return note | {"message": str(PHRASES[note["phrase"]])}
    if note["type"] != "hint":
        return note
    advice = Advice(Move.parse(note["move"]), Reason(note["reason"]), note["number"])
    return note | {"message": explain(advice)}
