"""Whether someone may play, in words that they can be shown."""

from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.models import User

BOTS_NOTICE = gettext_lazy("A bot plays only by challenge or invitation.")


def ban_notice(user: User, now: datetime) -> str | None:
    if not user.is_banned(now):
        return None
    if user.banned_until is None:
        return _("Your account is banned from playing. Reason: %(reason)s") % {
            "reason": user.ban_reason
        }
    return _("Your account is banned from playing until %(until)s UTC. Reason: %(reason)s") % {
        "until": date_format(user.banned_until, pgettext("a Django date format", "j F Y, H:i")),
        "reason": user.ban_reason,
    }


def require_good_standing(user: User, now: datetime) -> None:
    if not user.may_play(now):
        raise PermissionDenied(ban_notice(user, now))
