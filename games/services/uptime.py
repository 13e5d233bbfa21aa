"""Knowing when the site was down, so that an outage costs nobody a turn or a match."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Case, F, Q, Value, When

from games import timing
from games.models import Connection, Downtime, Match, Process

#: A gap in a pulse that counts as an outage. Pulses come at least once a second.
GAP = timedelta(seconds=2.5)
#: A web process that has been silent for this long is taken for dead, and its sockets with it.
DEAD = timedelta(seconds=6)
#: How near to a deadline a process must have pulsed for its players to be held to it.
WITNESS = timedelta(seconds=0.4)
#: How long a dead socket can go unnoticed by a process that is running again.
AFTERMATH = timedelta(seconds=12)
#: A shorter outage is not worth adding to the days for which things are kept.
LONG_OUTAGE = timedelta(minutes=10)

SWEEP_ID = "sweep"


class Uptime(NamedTuple):
    #: Since when the site, and each process holding one of a match's sockets, has been up.
    since: datetime
    #: The last moment at which all of those processes are known to have been alive.
    witnessed_at: datetime


def pulse(process_id: str, role: Process.Role, now: datetime, was_down: bool = False) -> bool:
    """Record that a process is alive. False if it is new, or had been taken for dead.

    `was_down` owns up to an outage that may have been too short to leave a gap.
    """
    after_a_gap = Case(When(alive_at__lt=now - GAP, then=Value(now)), default=F("up_since"))
    up_since = now if was_down else after_a_gap
    if Process.objects.filter(pk=process_id).update(alive_at=now, up_since=up_since):
        return True
    process = Process(id=process_id, role=role, alive_at=now, up_since=now)
    Process.objects.bulk_create([process], ignore_conflicts=True)
    return False


def note_slowness(process_id: str, now: datetime) -> None:
    Process.objects.filter(pk=process_id).update(slow_at=now)


def was_slow_since(moment: datetime) -> bool:
    return Process.objects.filter(slow_at__gt=moment).exists()


def retire(process_id: str, now: datetime) -> None:
    """A process that stops on purpose is taken for dead at once."""
    Process.objects.filter(pk=process_id).update(alive_at=now - DEAD)


def rewind_pulses(now: datetime) -> None:
    """The machine's clock was set back, which counts as an outage of every process."""
    ahead = Q(alive_at__gt=now + GAP) | Q(up_since__gt=now + GAP)
    Process.objects.filter(ahead).update(alive_at=now, up_since=now)


def last_sweep() -> datetime | None:
    return Process.objects.filter(pk=SWEEP_ID).values_list("alive_at", flat=True).first()


def site_up_since(now: datetime) -> datetime:
    """The site is up while the sweep and at least one web process are. If it is down, `now`."""
    alive = list(Process.objects.filter(alive_at__gte=now - GAP))
    return max(
        min((process.up_since for process in alive if process.role == role), default=now)
        for role in Process.Role
    )


def note_downtime(began_at: datetime, ended_at: datetime) -> None:
    touching = Downtime.objects.filter(ended_at__gte=began_at - GAP, began_at__lte=ended_at)
    joined = list(touching)
    Downtime.objects.create(
        began_at=min([began_at, *(each.began_at for each in joined)]),
        ended_at=max([ended_at, *(each.ended_at for each in joined)]),
    )
    touching.filter(pk__in=[each.pk for each in joined]).delete()


def uptime_ago(span: timedelta, now: datetime) -> datetime:
    """The moment since which the site has been up for this long in all."""
    moment = now - span
    for downtime in Downtime.objects.filter(began_at__lt=now).order_by("-ended_at"):
        if downtime.ended_at > moment:
            moment -= downtime.ended_at - downtime.began_at
    return moment


def uptime_for(match: Match, now: datetime) -> Uptime:
    holders = Connection.objects.filter(match=match)
    pulses = list(holders.values_list("process__up_since", "process__alive_at"))
    return Uptime(
        since=max([site_up_since(now), *(up_since for up_since, _ in pulses)]),
        witnessed_at=min((alive_at for _, alive_at in pulses), default=now),
    )


def resume(match: Match, now: datetime, up_since: datetime | None = None) -> None:
    """Give a full turn and a full grace period after an outage that ended at `up_since`, or now.

    If nobody has been there since, the turn waits for them.
    """
    absences = sorted((s.absent_since, s.index) for s in match.people if s.absent_since)
    lost = [since for since, _ in absences if since <= (up_since or now) + AFTERMATH]
    match.interrupted = 0 < len(lost) == len(match.people) and match.engages
    for order, (_, index) in enumerate(absences):
        # A microsecond apart, to remember who left first.
        match.seat_list[index].absent_since = now + timedelta(microseconds=order)
    # With no clock there is no time to give back, and the turn has waited as long as it has.
    if match.deadline or not match.waits_for_players or match.wait_began_at > now:
        timing.start_wait(match, now)
