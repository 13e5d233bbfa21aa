"""Getting ready for a round, and dealing it."""

import random
from datetime import datetime

from games import timing
from games.engine import fair_deal
from games.models import Match, Phase, Round
from games.services.changes import changing, optimistic, own_seat


def lay_face_down(match: Match) -> Round:
    """Commit to the next round's tiles, before any seed is given. The caller stores the round."""
    number = match.current_round
    slots = fair_deal.face_down(match.rules.tiles(number), random.SystemRandom())
    face_down = " ".join(f"{slot.tile}:{slot.salt}" for slot in slots)
    match.next_round = Round(match_id=match.id, number=number, face_down=face_down)
    return match.next_round


def end_played_out_hands(match: Match, now: datetime) -> None:
    """Call as a round ends. Whoever came by a link during it now has the seat."""
    for seat in match.seat_list:
        if seat.is_played_out:
            seat.level, seat.lent, seat.absent_since = "", False, seat.absent_since and now


@optimistic
def mark_ready(
    match_id: str, user_id: int | None, now: datetime, round_number: int | None, seed: str
) -> None:
    """Note a seat's first `ready` for the next round, and deal when it is the last one."""
    with changing(match_id, now) as match:
        seat = own_seat(match, user_id)
        is_awaited = match.phase == Phase.WAITING and round_number in (None, match.current_round)
        if is_awaited and not seat.ready:
            seat.ready, seat.seed = True, seed
            deal_if_all_ready(match, now)


def deal_if_all_ready(match: Match, now: datetime) -> None:
    if match.phase == Phase.WAITING and all(seat.ready for seat in match.people):
        deal(match, now)


def deal(match: Match, now: datetime) -> None:
    stored = match.next_round
    slots = stored.slots
    stored.seeds = ["" if seat.is_computer else seat.seed for seat in match.seat_list]
    order = fair_deal.dealing_order(stored.commitments, stored.seeds)
    tiles = [slots[index].tile for index in order]
    stored.dealt = " ".join(map(str, tiles))
    match.to_save.append(stored)

    for seat in match.seat_list:
        seat.ready, seat.seed = False, ""
    match.set_state(match.rules.deal(match.state, match.rules.split(tiles)))
    match.phase = Phase.PLAYING
    match.version += 1
    timing.start_wait(match, now)
