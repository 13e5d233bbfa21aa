"""Ending or deleting what nobody will come back for, after a warning."""

from datetime import datetime

from celery import shared_task
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import invitations
from accounts.emails import notify
from accounts.models import ReservedName, User
from accounts.outbox import subscriptions
from accounts.outbox.pushing import Kind, push
from games.frames import topics
from games.models import KEPT_FOR, NOTICE, Match, SeatLink
from games.services import lapsing, uptime
from lobby.services.sweeps import delete_unused_tables
from lobby.tournaments.models import Tournament
from lobby.tournaments.services import sweeps


@shared_task
def sweep_unused() -> None:
    now = timezone.now()
    if uptime.site_up_since(now) < now:
        clear_unused(now)
    else:
        # The sweep records its own outages, but it may be running with no web process.
        uptime.note_downtime(now - 2 * uptime.LONG_OUTAGE, now)
    ReservedName.objects.filter(until__lte=now).delete()
    invitations.delete_expired(now)
    call_command("clearsessions")
    subscriptions.end_sessionless()


@shared_task
def delete_sessions(user_id: int) -> None:
    """A closed account's no longer work, but still hold its name. Finding them reads every one."""
    keys = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(user_id)
    ]
    Session.objects.filter(pk__in=keys).delete()


def clear_unused(now: datetime) -> None:
    """Only the time for which the site was up counts."""
    nearly_unused = uptime.uptime_ago(KEPT_FOR - NOTICE, now)
    lapsing.warn_of_lapsing(nearly_unused, now, tell_players)
    sweeps.warn_of_lapsing(nearly_unused, now, tell_organiser)

    warned_before = uptime.uptime_ago(NOTICE, now)
    lapsing.let_matches_lapse(warned_before, now)
    sweeps.let_tournaments_lapse(warned_before, now)

    unused_since = uptime.uptime_ago(KEPT_FOR, now)
    topics.forget_quiet_topics(unused_since)
    delete_unused_tables(unused_since)
    sweeps.delete_unused_tournaments(unused_since)
    old_guests = User.objects.filter(is_guest=True, date_joined__lt=unused_since)
    unattached = old_guests.filter(seats=None, bookings=None, entrants=None)
    lent_out = SeatLink.objects.filter(user__isnull=False, is_ended=False).values("owner")
    unattached.exclude(attempts__changed_at__gte=unused_since).exclude(pk__in=lent_out).delete()


def tell_players(match: Match, lapses_at: datetime) -> None:
    def words() -> tuple[str, str]:
        body = _("Unless somebody moves within a week, your %(game)s match will be called off.")
        return str(_("A match of yours is about to lapse")), body % {"game": match.entry.name}

    tag, url = f"match-{match.id}", match.get_absolute_url()
    for player in User.objects.filter(seats__match=match):
        if player.pk not in match.connected.values():
            push(player, Kind.LAPSING, tag=tag, url=url, words=words, now=lapses_at - NOTICE)
        notify(
            player,
            _("A match of yours is about to lapse"),
            _(
                "Nobody has moved in one of your %(site_name)s matches for over three weeks. "
                "Unless somebody does by %(date)s, it will be called off. Sign in as %(name)s, "
                "and you will find it on the home page."
            ),
            name=player.username,
            date=_in_any_language(lapses_at),
        )


def tell_organiser(tournament: Tournament, lapses_at: datetime) -> None:
    notify(
        tournament.organiser,
        _("A tournament of yours is about to lapse"),
        _(
            "Nothing has happened in your %(site_name)s tournament “%(name)s” for over three "
            "weeks. Unless something does by %(date)s, it will be cancelled."
        ),
        name=tournament.name,
        date=_in_any_language(lapses_at),
    )


def _in_any_language(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M %Z}"
