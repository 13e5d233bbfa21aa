"""Reading a client's message, and doing what it asks. `docs/reference/protocol.md` lists them."""

import json
import re
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from games import tasks
from games.engine import Move, NotationError, fair_deal
from games.frames.wording import PHRASES
from games.models import Pace
from games.realtime.limits import LARGEST_MESSAGE_BYTES
from games.refusals import Refusal, RefusedError
from games.services import (
    away,
    computers,
    dealing,
    endings,
    guest_seats,
    hints,
    moves,
    phrases,
    rematches,
    stand_ins,
)

Value = TypeVar("Value")

#: The one message that is about the socket itself, which therefore handles it.
SWITCH = "switch"


class Message(NamedTuple):
    name: str
    fields: dict[str, Any]
    match_id: str
    user_id: int | None
    received_at: datetime

    def field(self, name: str, kind: type[Value]) -> Value:
        value = self.fields.get(name)
        # Not `isinstance`, which would take `true` for a number.
        if type(value) is not kind:
            raise _bad_field(name)
        return value

    def optional(self, name: str, kind: type[Value]) -> Value | None:
        return None if self.fields.get(name) is None else self.field(name, kind)

    def choice(self, name: str, choices: list[str]) -> str:
        if (value := self.field(name, str)) not in choices:
            raise _bad_field(name)
        return value


def read(text: str | None, match_id: str, user_id: int | None, now: datetime) -> Message:
    if text is None:
        raise RefusedError(Refusal.MALFORMED, _("Send JSON as text frames."))
    if len(text.encode()) > LARGEST_MESSAGE_BYTES:
        too_long = _("A message may be %(limit)d bytes at most.") % {"limit": LARGEST_MESSAGE_BYTES}
        raise RefusedError(Refusal.MALFORMED, too_long)
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise RefusedError(Refusal.MALFORMED, _("A message must be a JSON object."))
    if fields.get("type") not in (SWITCH, *_HANDLERS):
        raise _bad_field("type")
    return Message(fields["type"], fields, match_id, user_id, now)


def handle(message: Message) -> None:
    _HANDLERS[message.name](message)


def match_named_in(message: Message) -> str:
    if not re.fullmatch("[A-Za-z0-9]+", match_id := message.field("match", str)):
        raise _bad_field("match")
    return match_id


def _bad_field(name: str) -> RefusedError:
    text = _("The message's “%(name)s” is missing or not valid.") % {"name": name}
    return RefusedError(Refusal.MALFORMED, text)


def _checked_seed(seed: str) -> str:
    if not fair_deal.SEED.fullmatch(seed):
        raise RefusedError(Refusal.MALFORMED, _("A seed must be 32 hex digits."))
    return seed


def _ready(message: Message) -> None:
    given, number = message.optional("seed", str), message.optional("round", int)
    seed = "" if given is None else _checked_seed(given)
    dealing.mark_ready(message.match_id, message.user_id, message.received_at, number, seed)


def _seed(message: Message) -> None:
    number, seed = message.field("round", int), _checked_seed(message.field("seed", str))
    dealing.give_seed(message.match_id, message.user_id, message.received_at, number, seed)


def _seen(message: Message) -> None:
    version = message.field("version", int)
    away.note_seen(message.match_id, message.user_id, version, message.received_at)


def _only_moves(message: Message) -> None:
    want = message.field("want", bool)
    away.set_only_moves(message.match_id, message.user_id, want, message.received_at)


def _move(message: Message) -> None:
    try:
        move = Move.parse(message.field("move", str))
    except NotationError:
        raise _bad_field("move") from None
    version = message.field("version", int)
    moves.submit_move(message.match_id, message.user_id, version, move, message.received_at)


def _resign(message: Message) -> None:
    endings.resign(message.match_id, message.user_id, message.received_at)


def _reclaim(message: Message) -> None:
    stand_ins.reclaim_seat(message.match_id, message.user_id, message.received_at)


def _lend(message: Message) -> None:
    seat = message.field("seat", int)
    stand_ins.lend_seat(message.match_id, message.user_id, seat, message.received_at)


def _seat_link(message: Message) -> None:
    seat = message.field("seat", int)
    guest_seats.offer_link(message.match_id, message.user_id, seat)


def _hint(message: Message) -> None:
    hints.ask(message.match_id, message.user_id, tasks.give_hint.delay)


def _pace(message: Message) -> None:
    pace = Pace(message.choice("pace", Pace.values))
    computers.set_pace(message.match_id, message.user_id, pace, message.received_at)


def _rematch(message: Message) -> None:
    want = message.field("want", bool)
    rematches.wish_rematch(message.match_id, message.user_id, want, message.received_at)


def _say(message: Message) -> None:
    phrase = message.choice("phrase", list(PHRASES))
    phrases.say(message.match_id, message.user_id, phrase, message.received_at)


_HANDLERS: dict[str, Callable[[Message], None]] = {
    "ready": _ready,
    "seed": _seed,
    "seen": _seen,
    "only-moves": _only_moves,
    "move": _move,
    "resign": _resign,
    "reclaim": _reclaim,
    "lend": _lend,
    "seat-link": _seat_link,
    "hint": _hint,
    "pace": _pace,
    "rematch": _rematch,
    "say": _say,
}
