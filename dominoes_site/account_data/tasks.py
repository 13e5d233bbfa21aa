from datetime import datetime, timedelta

from celery import shared_task
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts.models import ReservedName, User
from games.services.endings import abort_idle
from games.services.purging import purge_matches
from lobby.services import purge_tables
from lobby.tournaments.services.tending import purge_tournaments

KEPT_FOR = timedelta(days=30)


@shared_task
def purge() -> None:
    """Delete what nobody will come back for."""
    purge_untouched_since(timezone.now() - KEPT_FOR)
    ReservedName.objects.filter(until__lte=timezone.now()).delete()
    call_command("clearsessions")


@shared_task
def delete_sessions(user_id: int) -> None:
    """A closed account's no longer work, but still hold its name. Finding them reads every one."""
    keys = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(user_id)
    ]
    Session.objects.filter(pk__in=keys).delete()


def purge_untouched_since(cutoff: datetime) -> None:
    abort_idle(cutoff, cutoff + KEPT_FOR)
    purge_tables(cutoff)
    purge_tournaments(cutoff, cutoff + KEPT_FOR)
    purge_matches(cutoff)
    old_guests = User.objects.filter(is_guest=True, date_joined__lt=cutoff)
    unattached = old_guests.filter(seats=None, places=None, entrants=None)
    unattached.exclude(attempts__changed_at__gte=cutoff).delete()
