"""The few things that can be said at a table. There is no free text."""

from datetime import datetime

from django.core.cache import cache
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart_from
from games import store
from games.frames import pushes
from games.refusals import Refusal, RefusedError
from games.services.changes import changing, own_seat

SECONDS_BETWEEN_PHRASES = 3
MOST_MISSED = 6


def say(match_id: str, user_id: int | None, phrase: str, now: datetime) -> None:
    match = store.load(match_id)
    seat = own_seat(match, user_id)
    if not cache.add(f"said:{match_id}:{seat.index}", True, SECONDS_BETWEEN_PHRASES):
        raise RefusedError(Refusal.TOO_FAST, _("Wait a moment before saying more."))
    said = {"type": "said", "seat": seat.index, "phrase": phrase}
    assert seat.user is not None
    deaf = kept_apart_from(seat.user)
    hearers = [other.index for other in match.seat_list if other.user_id not in deaf]
    if match.waits_for_players:
        with changing(match_id, now) as locked:
            for other in locked.seat_list:
                if other.user_id and other.index in hearers and other.index != seat.index:
                    missed = [*other.missed_phrases, {"seat": seat.index, "phrase": phrase}]
                    other.missed_phrases = missed[-MOST_MISSED:]
    pushes.tell_seats(match, hearers, said)
