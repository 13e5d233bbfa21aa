"""The one way out: a match as a seat, or a spectator, may see it."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import User
from games import timing
from games.engine import State, View, view_for
from games.engine.wire import own_part, shared_part
from games.models import EndDetail, EndReason, Kind, Match, Phase, Seat

Snapshot = dict[str, Any]


def snapshot(match: Match, seat: int | None, now: datetime) -> Snapshot:
    return snapshots(match, [seat], now)[0]


def snapshots(match: Match, seats: list[int | None], now: datetime) -> list[Snapshot]:
    """The `state` message of this moment for each of these seats."""
    watched = view_for(match.state, None)
    shared = _public(match, now) | shared_part(watched)
    # An aborted match keeps its position, but nobody is on turn in it.
    stopped: Snapshot = {"turn": None, "legal": []} if match.phase == Phase.ABORTED else {}
    return [shared | _own(match, match.state, seat, watched) | stopped for seat in seats]


def past_snapshot(
    match: Match, state: State, seat: int | None, index: int, *, is_last: bool
) -> Snapshot:
    """The `state` message for a position of a match that is over. Its `version` is `index`."""
    then: Snapshot = {"version": index, "remaining_ms": None, "rematch": None}
    if is_last:
        return snapshot(match, seat, match.changed_at) | then
    between_rounds = state.turn is None
    public = _public(match, match.changed_at)
    then |= {
        "phase": Phase.WAITING if between_rounds else Phase.PLAYING,
        "round": state.round + between_rounds,
        "players": [_earlier(each, at, state) for at, each in enumerate(public["players"])],
        "result": None,
    }
    watched = view_for(state, None)
    return public | then | shared_part(watched) | _own(match, state, seat, watched)


def _own(match: Match, state: State, seat: int | None, watched: View) -> Snapshot:
    viewpoint = None if seat is None else match.seat_list[seat].viewpoint(state.round)
    return own_part(watched if viewpoint is None else view_for(state, viewpoint)) | {
        "seat": seat,
        "hand_hidden": viewpoint != seat,
        "plays_only_moves": seat is not None and match.seat_list[seat].plays_only_moves,
    }


def _public(match: Match, now: datetime) -> Snapshot:
    series = [seat.series_wins for seat in match.seat_list]
    return {
        "type": "state",
        "id": match.id,
        "kind": match.kind,
        "rated": match.rated,
        "voided": match.voided,
        "lapsing": match.is_live and match.is_private and match.lapses_at is not None,
        "leaving": match.leaving,
        "clocked": match.clocked,
        "turn_seconds": match.turn_seconds if match.clocked else None,
        "host": match.host_seat,
        "pace": match.pace,
        "version": match.version,
        "phase": match.phase,
        "round": match.current_round,
        "remaining_ms": _remaining_ms(match, now),
        "players": [_player(match, seat, now) for seat in match.seat_list],
        "result": None if match.is_live else _result(match),
        "rematch": _rematch(match),
        "series": None if None in series else series,
    }


def _remaining_ms(match: Match, now: datetime) -> int | None:
    on_turn = match.seat_on_turn
    if not match.is_live or timing.is_paused(match) or (on_turn and on_turn.is_computer):
        return None
    return _ms_until(match.deadline, now)


def _player(match: Match, seat: Seat, now: datetime) -> Snapshot:
    user = seat.user
    # The timeout that forfeits is no move, so the events don't hold it.
    timed_out = match.end_reason == EndReason.TIMEOUTS and match.ended_by == seat.index
    return {
        **_name(seat),
        "emblem": seat.emblem._asdict(),
        "url": user.get_absolute_url() if user and user.has_profile else None,
        "bot": seat.is_bot,
        "computer": seat.level or None,
        "stand_in": seat.is_computer and user is not None,
        "ready": seat.ready or seat.is_computer,
        "present": seat.absent_since is None or seat.is_computer,
        "connected": user is not None and seat.absent_since is None,
        "grace_ms": _ms_until(timing.forfeits_by(match, seat), now),
        "lend_ms": _ms_until(timing.lendable_at(match, seat), now),
        "lent": seat.lent,
        "regained": seat.link_uses > 0,
        "link_uses": seat.link_uses,
        "waits_at_table": seat.waits_at_table,
        "timeouts": timing.timeouts_of(match.state, seat.index) + timed_out,
        "outcome": seat.outcome or None,
        "rating": _rating(seat) if match.rated else None,
    }


def _name(seat: Seat) -> Snapshot:
    """Where a name is made of words, `label` lets each reader's browser make it in their own."""
    user = seat.user
    if user and user.has_profile:
        return {"name": user.username, "label": None}
    if user and user.guest_name:
        return {"name": user.guest_name, "label": {"kind": "named-guest"}}
    label: Snapshot
    if user is None:
        label = {"kind": "computer", "number": seat.computer_number}
    else:
        label = {"kind": "guest", "tag": user.guest_tag} if user.is_guest else {"kind": "closed"}
    # One frame goes to many readers, whoever's thread happens to build it.
    with translation.override(settings.LANGUAGE_CODE):
        return {"name": seat.name, "label": label}


def _earlier(player: Snapshot, seat: int, state: State) -> Snapshot:
    """A player without what only the ending brought. When they came and went is not kept."""
    rating = player["rating"]
    return player | {
        "computer": None if player["stand_in"] else player["computer"],
        "stand_in": False,
        "lent": False,
        "ready": False,
        "present": True,
        "grace_ms": None,
        "timeouts": timing.timeouts_of(state, seat),
        "outcome": None,
        "rating": rating and rating | {"elo_change": None, "trophies_change": None},
    }


def _rating(seat: Seat) -> Snapshot:
    return {
        "elo": seat.elo,
        "provisional": seat.provisional,
        "trophies": seat.trophies,
        "elo_change": seat.elo_change,
        "trophies_change": seat.trophies_change,
    }


def _result(match: Match) -> Snapshot:
    result: Snapshot = {"reason": match.end_reason, "seat": match.ended_by}
    if match.end_reason == EndReason.REMOVED:
        result["removal"] = match.end_detail
    elif match.end_detail == EndDetail.RESIGNED:
        result["resigned"] = True
    if match.ruling:
        result["ruling"] = match.ruling
    return result


def _rematch(match: Match) -> Snapshot | None:
    if not match.offers_rematch:
        return None
    wishes = [(seat.index, seat.rematch_wish) for seat in match.people]
    return {
        "want": [index for index, wish in wishes if wish == Seat.Wish.WANTS],
        "lapsed": [index for index, wish in wishes if wish == Seat.Wish.LAPSED],
        "declined": next((index for index, wish in wishes if wish == Seat.Wish.DECLINED), None),
        "url": reverse("games:match", args=[match.rematch_id]) if match.rematch_id else None,
    }


def _ms_until(moment: datetime | None, now: datetime) -> int | None:
    return None if moment is None else max(0, round((moment - now).total_seconds() * 1000))


def staged_match(state: State, seat: int, level: str, player: User | None = None) -> Match:
    """For a lesson or a puzzle: unsaved, with computers of `level` in all seats but `seat`."""
    match = Match(
        id=f"staged-{state.game}",
        game=state.game,
        length=state.length,
        options=dict(state.options),
        kind=Kind.PRACTICE,
        clocked=False,
        phase=Phase.WAITING if state.turn is None else Phase.PLAYING,
        version=len(state.events),
    )
    if state.winners is not None:
        match.phase, match.end_reason = Phase.FINISHED, EndReason(state.results[-1].ending.value)
    match.state = state
    match.seat_list = [
        Seat(match=match, index=index, level=level) for index in range(len(state.hands))
    ]
    match.seat_list[seat] = Seat(match=match, index=seat, user=player or User(pk=0, is_guest=True))
    return match


def staged_snapshot(state: State, seat: int, level: str, player: User | None = None) -> Snapshot:
    return snapshot(staged_match(state, seat, level, player), seat, timezone.now())
