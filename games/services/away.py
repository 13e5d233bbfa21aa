"""Keeping a match with no clock moving while people are away, and noting what they have seen."""

from datetime import datetime

from django.utils.translation import gettext as _

from games import timing
from games.models import Match, Seat
from games.refusals import Refusal, RefusedError
from games.services import dealing, notices, turns
from games.services.changes import changing, optimistic, own_seat


def do_what_is_due(match: Match, now: datetime) -> None:
    dealing.deal_if_all_ready(match, now)
    if (due := timing.forced_move_at(match)) and due <= now and (seat := match.seat_on_turn):
        turns.play(match, seat, match.version, match.rules.legal_moves(match.state)[0], now)
    for seat in match.seat_list:
        if (due := timing.notice_due_at(match, seat)) and due <= now:
            notices.notify(match, seat, now)
            seat.notified_version = match.version


@optimistic
def note_seen(match_id: str, user_id: int | None, version: int, now: datetime) -> None:
    with changing(match_id, now) as match:
        seat = _owned_seat(match, user_id)
        seat.seen_version = max(seat.seen_version, min(version, match.version))
        seat.missed_phrases = []


def set_only_moves(match_id: str, user_id: int | None, want: bool, now: datetime) -> None:
    with changing(match_id, now) as match:
        _require_no_clock(match)
        own_seat(match, user_id).plays_only_moves = want


def _owned_seat(match: Match, user_id: int | None) -> Seat:
    """Even while a computer holds it."""
    _require_no_clock(match)
    if seat := match.seat_of(user_id):
        return seat
    raise RefusedError(Refusal.NOT_SEATED)


def _require_no_clock(match: Match) -> None:
    if not match.waits_for_players:
        raise RefusedError(Refusal.NOT_ALLOWED, _("Only a private match with no clock has that."))
