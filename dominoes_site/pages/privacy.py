"""The privacy page, whose every duration is the one that the code goes by."""

import math
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from accounts import browsers
from accounts.models import Invitation, User
from accounts.outbox import posting, pushing
from accounts.outbox.tasks import LONGEST_PAUSE_SECONDS, MOST_TRIES
from dominoes_site.upkeep import archive, disk
from games.models import KEPT_FOR

HOUR = timedelta(hours=1)


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    longest_count = max(seconds for _times, seconds in settings.RATE_LIMITS.values())
    context = {
        # A site that has been opened or closed still has those from before.
        "has_guests": not settings.MEMBERS_ONLY or User.objects.filter(is_guest=True).exists(),
        "has_invitations": settings.MEMBERS_ONLY or Invitation.objects.exists(),
        "queues_mail": settings.EMAIL_BACKEND == posting.SMTP,
        "push_origins": settings.PUSH_ORIGINS,
        "invitation_kept": _in_words(Invitation.LASTS),
        "unused_kept": _in_words(KEPT_FOR),
        "push_kept": _in_words(max(pushing.TIME_TO_LIVE.values())),
        "mail_kept": _in_words(timedelta(seconds=MOST_TRIES * LONGEST_PAUSE_SECONDS)),
        "session_kept": _in_words(timedelta(seconds=settings.SESSION_COOKIE_AGE)),
        "browser_kept": _in_words(browsers.KEPT_FOR),
        "count_kept": _in_words(timedelta(seconds=longest_count)),
        "backups_kept": _in_words(archive.KEPT * archive.DAY) if disk.sqlite_file() else None,
    }
    return render(request, "pages/privacy.html", context)


def _in_words(duration: timedelta) -> str:
    days, hours = divmod(math.ceil(duration / HOUR), 24)
    if hours:
        hours += 24 * days
        return ngettext("%d hour", "%d hours", hours) % hours
    return ngettext("%d day", "%d days", days) % days
