"""The one clock: whatever is due in a match, done once however often it is asked for."""

import logging
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import Q

from games import timing
from games.bots import choose_move
from games.engine import TIMEOUT, view_for
from games.models import EndReason, Match, Phase, Process, Seat
from games.services import away, cutoffs, dealing, endings, presence, rematches, turns, uptime
from games.services.changes import changing

logger = logging.getLogger(__name__)

#: How long a computer may leave its turn unanswered before the clock plays for it.
COMPUTER_PATIENCE = timedelta(seconds=3)
#: How long a first deal is put off while the site is slow to bring its players their pages.
SLOW_START = timedelta(minutes=2)
RETRY_AFTER_ERROR = timedelta(seconds=5)
PULSE_EVERY = timedelta(seconds=0.8)
SWEEP_BATCH = 200

WakeComputer = Callable[[str, int], object]


def sweep(clock: Callable[[], datetime], wake_computer: WakeComputer) -> None:
    """Advance every match that is due. `wake_computer` gets a match's id and version."""
    pulsed_at, now = uptime.last_sweep(), clock()
    if pulsed_at and pulsed_at > now + uptime.GAP:
        uptime.rewind_pulses(now)
    if pulsed_at and pulsed_at < now - uptime.LONG_OUTAGE:
        uptime.note_downtime(pulsed_at, now)
    if pulsed_at is None or abs(now - pulsed_at) >= PULSE_EVERY:
        uptime.pulse(uptime.SWEEP_ID, Process.Role.SWEEP, now)
        presence.bury_dead_processes(now)
        _rewind_matches(clock)
    due = Match.objects.filter(due_at__lte=now).order_by("due_at")
    for match_id in due.values_list("id", flat=True)[:SWEEP_BATCH]:
        with _put_off_on_failure(match_id, clock):
            if (version := advance(match_id, clock())) is not None:
                wake_computer(match_id, version)


def advance(match_id: str, now: datetime) -> int | None:
    """Do what is overdue. If that is a computer's move, return the version that it should see."""
    with changing(match_id, now) as match:
        if match.is_private:
            away.do_what_is_due(match, now)
        due = timing.next_due(match)
        if due is None or due > now:
            return None
        if not match.is_live:
            rematches.let_offers_lapse(match)
            return None
        leavers = [seat for seat in match.people if timing.grace_ends(match, seat) == due]
        on_turn = match.seat_on_turn
        if not leavers and on_turn and on_turn.is_computer:
            return _computer_turn(match, on_turn, due, now)

        up, cut_off_at = uptime.uptime_for(match, now), cutoffs.everyone_cut_off_at(match, now)
        if up.since > (due - timing.GRACE if leavers else match.wait_began_at):
            logger.info("match=%s resumed after an outage", match.id)
            uptime.resume(match, now, up.since)
        elif up.witnessed_at < due - uptime.WITNESS:
            # That process will soon either pulse again or be taken for dead.
            return None
        elif cut_off_at and now - cut_off_at < cutoffs.SILENCE:
            # An answer may be on its way.
            return None
        elif cut_off_at and (
            not match.interrupted or cutoffs.may_still_last(match, cut_off_at, now)
        ):
            logger.info("match=%s resumed after everyone was cut off", match.id)
            uptime.resume(match, now)
        elif match.interrupted:
            endings.abort(match, EndReason.OUTAGE, now)
        elif leavers:
            endings.forfeit(match, leavers[0], EndReason.LEFT, now)
        elif match.phase == Phase.WAITING:
            _stop_waiting(match, now)
        else:
            assert on_turn is not None
            if timing.is_last_timeout(match.state, on_turn.index):
                endings.forfeit(match, on_turn, EndReason.TIMEOUTS, now)
            else:
                turns.play(match, on_turn, match.version, TIMEOUT, now)
        return None


@contextmanager
def _put_off_on_failure(match_id: str, clock: Callable[[], datetime]) -> Iterator[None]:
    try:
        yield
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        logger.exception("match=%s could not be advanced, and is put off", match_id)
        now = clock()
        with suppress(Match.DoesNotExist), changing(match_id, now) as match:
            match.due_at = match.due_at and now + RETRY_AFTER_ERROR


def _rewind_matches(clock: Callable[[], datetime]) -> None:
    """Start afresh any wait that began in what is, since the clock was set back, the future."""
    now = clock()
    ahead = Q(wait_began_at__gt=now + uptime.GAP) | Q(seats__absent_since__gt=now + uptime.GAP)
    timed = Match.objects.filter(due_at__gt=now, phase__in=Match.LIVE_PHASES)
    for match_id in set(timed.filter(ahead).values_list("id", flat=True)):
        now = clock()
        with _put_off_on_failure(match_id, clock), changing(match_id, now) as match:
            if match.is_live:
                logger.info("match=%s resumed after the clock was set back", match.id)
                uptime.resume(match, now)


def _stop_waiting(match: Match, now: datetime) -> None:
    if match.is_dealt:
        dealing.deal(match, now)
    elif not uptime.was_slow_since(match.wait_began_at):
        endings.abort_for_no_show(match, [seat for seat in match.people if not seat.ready], now)
    elif now < match.created_at + SLOW_START:
        logger.info("match=%s waits on, since pages were slow", match.id)
        timing.start_wait(match, now)
    else:
        endings.abort(match, EndReason.OUTAGE, now)


def _computer_turn(match: Match, seat: Seat, due: datetime, now: datetime) -> int | None:
    already_woken = match.due_at is not None and match.due_at > due
    if not already_woken:
        match.due_at = now + COMPUTER_PATIENCE
        return match.version
    if match.due_at and match.due_at <= now:
        logger.warning("match=%s got no answer from the computers' queue", match.id)
        # The levels below expert take microseconds, so they can't hold up the sweep.
        level = "medium" if seat.level == "expert" else seat.level
        move = choose_move(view_for(match.state, seat.index), level, random.Random())
        turns.play(match, seat, match.version, move, now)
    return None
