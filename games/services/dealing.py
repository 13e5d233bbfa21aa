"""Getting ready for a round, and dealing it."""

import random
from datetime import datetime

from games import timing
from games.engine import fair_deal
from games.models import Match, Phase, Round
from games.services.changes import changing, optimistic, own_seat


def face_down(match: Match) -> Round:
    """The round that a waiting match will deal."""
    assert match.next_round is not None
    return match.next_round


def lay_face_down(match: Match) -> Round:
    """Commit to the next round's tiles, before any seed is given. The caller stores the round."""
    number = match.state.round + 1
    slots = fair_deal.face_down(match.rules.tiles(number), random.SystemRandom())
    stored = " ".join(f"{slot.tile}:{slot.salt}" for slot in slots)
    match.next_round = Round(match_id=match.id, number=number, face_down=stored)
    return match.next_round


def wait_for_deal(match: Match) -> None:
    match.phase = Phase.WAITING
    if not (match.waits_for_players and match.next_round):
        match.to_save.append(lay_face_down(match))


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
            seat.ready, seat.seed = True, seed or seat.seed
            if match.waits_for_players:
                seat.seen_version = match.version
            deal_if_all_ready(match, now)


def give_seed(match_id: str, user_id: int | None, now: datetime, number: int, seed: str) -> None:
    """Take a seat's seed a round ahead, since its player may be away when that round is dealt."""
    with changing(match_id, now) as match:
        seat = match.seat_of(user_id)
        is_open = match.waits_for_players and match.is_live and number == match.state.round + 1
        if seat and is_open and not seat.ready and match.next_round:
            seat.seed = seed


def deal_if_all_ready(match: Match, now: datetime) -> None:
    """Or, with no clock, if all the rest are away."""
    is_ready = match.phase == Phase.WAITING and all(seat.ready for seat in match.people)
    if is_ready or ((due := timing.deal_due_at(match)) and due <= now):
        deal(match, now)


def deal(match: Match, now: datetime) -> None:
    stored = face_down(match)
    slots = stored.slots
    # A seat that is only lent keeps the seed that its owner gave a round ahead.
    stored.seeds = [seat.seed if seat.lent or not seat.level else "" for seat in match.seat_list]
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
    match.next_round = None
    if match.waits_for_players and _may_have_another_round(match):
        match.to_save.append(lay_face_down(match))


def _may_have_another_round(match: Match) -> bool:
    goal = match.rules.goals.get(match.length)
    return goal is not None and not (match.rules.counts_rounds and match.state.round >= goal)
