"""The mail about turns that wait, for accounts that have asked for it."""

from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import ngettext

from accounts.models import User
from accounts.outbox.models import Switches
from accounts.outbox.posting import post, sends_mail
from games.models import Seat
from games.queries import IN_WAITING_MATCH, waiting_turns

AT_MOST_EVERY = timedelta(days=1)
#: A turn is no news to someone who may be thinking about it.
WAITED_FOR = timedelta(hours=1)


def can_be_mailed(player: User) -> bool:
    confirmed = EmailAddress.objects.filter(user=player, email__iexact=player.email, verified=True)
    return sends_mail() and confirmed.exists()


def mail_waiting_turns(now: datetime) -> None:
    """Each mail lists every turn that waits, and has one that no earlier mail had."""
    seats = Seat.objects.filter(IN_WAITING_MATCH, user=OuterRef("user"), match__ended_at=None)
    wanting = Switches.objects.filter(Exists(seats), daily_mail=True).select_related("user")
    for switches in wanting.exclude(mailed_at__gt=now - AT_MOST_EVERY):
        account, last = switches.user, switches.mailed_at
        turns = waiting_turns(account)
        began = (seat.match.wait_began_at for seat in turns)
        has_news = any(at <= now - WAITED_FOR and (last is None or at > last) for at in began)
        if has_news and account.may_play(now) and can_be_mailed(account):
            with transaction.atomic():
                # Of two sweeps at once, one alone finds it as it was.
                if wanting.filter(pk=switches.pk, mailed_at=last).update(mailed_at=now):
                    _write(switches, turns)


def _write(switches: Switches, turns: list[Seat]) -> None:
    account = switches.user
    stop = switches.site + reverse("notifications:stop_mail", args=[switches.secret])
    with translation.override(
        account.language or account.browser_language or settings.LANGUAGE_CODE
    ):
        subject = ngettext(
            "%(count)d %(site_name)s match is waiting for you",
            "%(count)d %(site_name)s matches are waiting for you",
            len(turns),
        ) % {"count": len(turns), "site_name": settings.SITE_NAME}
        matches = [
            (seat.match, ", ".join(one.marked_name for one in seat.match.seat_list if one != seat))
            for seat in turns
        ]
        context = {
            "name": account.username,
            "matches": matches,
            "site": switches.site,
            "stop": stop,
        }
        body = render_to_string("notifications/daily_mail.txt", context).strip()
    # RFC 8058, by which a mailbox shows its own button.
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    post(account, account.email, subject, body, headers)
