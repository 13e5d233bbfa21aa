"""Hints. Each position is searched once, so that asking again and again can't delay a computer."""

import random
from collections.abc import Callable

from django.core.cache import cache
from django.utils.translation import gettext as _

from games import store
from games.bots import advise
from games.engine import view_for
from games.frames import pushes
from games.frames.wording import advice_to_json
from games.refusals import Refusal, RefusedError
from games.services import turns
from games.services.changes import own_seat

ANSWER_KEPT_SECONDS = 600
#: After this long without an answer the job is taken to be lost, and may be queued again.
ASKING_SECONDS = 3


def ask(match_id: str, user_id: int | None, enqueue: Callable[[str, int], object]) -> None:
    match = store.load(match_id)
    seat = own_seat(match, user_id)
    if not match.is_practice:
        raise RefusedError(Refusal.NOT_ALLOWED, _("There are no hints in matches between people."))
    turns.check_turn(match, seat, match.version)
    key = _key(match_id, match.version)
    if hint := cache.get(key):
        pushes.tell_seats(match, [seat.index], hint)
    elif cache.add(f"{key}:asked", True, ASKING_SECONDS):
        try:
            enqueue(match_id, match.version)
        except Exception:
            # Or asking again would get neither a hint nor a refusal.
            cache.delete(f"{key}:asked")
            raise


def give(match_id: str, version: int) -> None:
    match = store.load(match_id)
    seat = match.seat_on_turn
    if seat is None or match.version != version:
        return
    key = _key(match_id, version)
    advice = advise(view_for(match.state, seat.index), random.Random(key))
    hint = {"type": "hint", "version": version, **advice_to_json(advice)}
    cache.set(key, hint, ANSWER_KEPT_SECONDS)
    pushes.tell_seats(match, [seat.index], hint)


def _key(match_id: str, version: int) -> str:
    return f"advice:{match_id}:{version}"
