"""Every way in which a match ends. All of them go through `_end`."""

import logging
from datetime import datetime

from django.utils.translation import gettext as _

from games import timing
from games.engine import Ending, Leaving
from games.frames import topics
from games.models import EndDetail, EndReason, Kind, Match, Phase, Seat
from games.refusals import Refusal, RefusedError
from games.services.changes import changing, own_seat, require_lock
from games.services.dealing import deal_if_all_ready, end_played_out_hands
from ratings.models import Outcome
from ratings.settlement import SideResult, settle

logger = logging.getLogger(__name__)

STAND_IN_LEVEL = "medium"


def resign(match_id: str, user_id: int | None, now: datetime) -> None:
    with changing(match_id, now) as match:
        seat = own_seat(match, user_id)
        if not match.is_live:
            raise RefusedError(Refusal.NOT_ALLOWED, _("The match is already over."))
        if match.is_dealt:
            forfeit(match, seat, EndReason.RESIGNED, now)
        else:
            abort_for_no_show(match, [seat], now)
            match.end_detail = EndDetail.RESIGNED


def remove_player(user_id: int, now: datetime) -> None:
    """Forfeit every live match of someone who is banned, or is closing their account."""
    seats = Seat.objects.filter(user=user_id, match__ended_at=None)
    for match_id, is_active in seats.values_list("match_id", "user__is_active"):
        with changing(match_id, now) as match:
            seat = match.seat_of(user_id)
            if seat is None or seat.is_computer or not match.is_live:
                continue
            unseat(match, seat, EndReason.REMOVED, now)
            if not match.is_live:
                match.end_detail = EndDetail.BANNED if is_active else EndDetail.CLOSED


def unseat(match: Match, seat: Seat, reason: EndReason, now: datetime) -> None:
    """Take a person out of a live match, which is no no-show of theirs."""
    if match.is_dealt:
        forfeit(match, seat, reason, now)
    else:
        abort(match, reason, now, seat)


def mark_void(match_id: str, now: datetime) -> None:
    """Call in the transaction that takes back the ratings, and ahead of that, for the locks."""
    with changing(match_id, now) as match:
        was_void, match.voided = match.voided, True
        winners = [seat.user_id for seat in match.seat_list if seat.outcome == Outcome.WIN]
    while match.rematch_id and not was_void:
        with changing(match.rematch_id, now) as match:
            for seat in match.seat_list:
                if seat.user_id in winners and seat.series_wins:
                    seat.series_wins -= 1


def abort_by_moderator(match_id: str, now: datetime) -> bool:
    """False if the match had already ended."""
    with changing(match_id, now) as match:
        if not match.is_live:
            return False
        abort(match, EndReason.MODERATOR, now)
        return True


def finish(match: Match, now: datetime) -> None:
    """End a match that the rules have just decided."""
    if match.rules.goals:
        reason = EndReason.SCORE
    elif match.state.results[-1].ending is Ending.BLOCKED:
        reason = EndReason.BLOCKED
    else:
        reason = EndReason.WENT_OUT
    _end(match, Phase.FINISHED, reason, now)


def forfeit(match: Match, seat: Seat, reason: EndReason, now: datetime) -> None:
    """The side loses, or else a computer steps in while any person is left.

    In an arranged match that person must be on the same side, or computers alone could win it.
    """
    side = match.rules.side_of(seat.index)
    people = [other for other in match.seat_list if other.is_played_out or not other.is_computer]
    is_last_of_side = sum(other.index in side for other in people) == 1
    if match.leaving is Leaving.FORFEIT or (match.is_arranged and is_last_of_side):
        concede(match, seat, reason, now)
    elif len(people) == 1:
        abort(match, reason, now, seat)
    else:
        logger.info("match=%s seat %d handed to a computer: %s", match.id, seat.index, reason)
        stand_in(match, seat, now)


def concede(match: Match, seat: Seat, reason: EndReason, now: datetime) -> None:
    """End a dealt match between two sides as a loss for this seat's."""
    match.set_state(match.rules.forfeit(match.state, seat.index))
    match.version += 1
    _end(match, Phase.FINISHED, reason, now, seat)


def stand_in(match: Match, seat: Seat, now: datetime, lent: bool = False) -> None:
    seat.level, seat.engaged, seat.lent = STAND_IN_LEVEL, False, lent
    topics.match_changed(match)
    if seat is match.seat_on_turn:
        timing.start_wait(match, now)
    deal_if_all_ready(match, now)


def abort(match: Match, reason: EndReason, now: datetime, seat: Seat | None = None) -> None:
    match.version += 1
    _end(match, Phase.ABORTED, reason, now, seat)


def abort_for_no_show(match: Match, seats: list[Seat], now: datetime) -> None:
    if match.kind == Kind.PUBLIC:
        for seat in seats:
            seat.no_show_at = now
    abort(match, EndReason.NO_SHOW, now, seats[0] if len(seats) == 1 else None)


def _end(
    match: Match, phase: Phase, reason: EndReason, now: datetime, cause: Seat | None = None
) -> None:
    require_lock(match)
    end_played_out_hands(match, now)
    match.phase, match.end_reason, match.ended_at = phase, reason, now
    match.ended_by = cause.index if cause else None
    match.deadline, match.interrupted = None, False
    winners = match.state.winners
    for seat in match.seat_list:
        seat.engaged = False
        if winners is not None:
            seat.outcome = _outcome(seat, winners)
    if match.rated and phase == Phase.FINISHED:
        _settle(match, now)
    topics.match_changed(match)
    logger.info("match=%s %s: %s", match.id, phase, reason)


def _outcome(seat: Seat, winners: tuple[int, ...]) -> Outcome:
    if not winners:
        return Outcome.DRAW
    has_forfeited = seat.is_computer and seat.user_id is not None and not seat.lent
    return Outcome.WIN if seat.index in winners and not has_forfeited else Outcome.LOSS


def _settle(match: Match, now: datetime) -> None:
    seats = {seat.user_id: seat for seat in match.seat_list if seat.user_id}
    user_ids = list(seats)
    sides = [
        SideResult([user_ids[index] for index in side], Outcome(match.seat_list[side[0]].outcome))
        for side in match.rules.sides
    ]
    # A forfeit is the side's, but it costs only the player who made it.
    forfeited = () if match.ended_by is None else match.rules.side_of(match.ended_by)
    spared = [user_ids[index] for index in forfeited if index != match.ended_by]
    for user_id in spared:
        seats[user_id].elo_change = seats[user_id].trophies_change = 0
    for user_id, change in settle(match.game, match.id, sides, now, spared).items():
        seat = seats[user_id]
        seat.elo_change, seat.trophies_change = change.elo_change, change.trophies_change
        seat.elo = change.elo_after - change.elo_change
        seat.trophies = change.trophies_after - change.trophies_change
