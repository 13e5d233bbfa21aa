"""Mailing the operators when a check goes wrong."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from accounts.models import User, under_a_ban
from accounts.outbox.posting import post, sends_mail
from dominoes_site.upkeep.checks import Check, moment
from dominoes_site.upkeep.models import Alarm, LastSweep

#: Something that keeps coming and going is mailed no more often than this.
QUIET = timedelta(days=1)
SWEEP_OVERDUE = timedelta(minutes=10)


def operators(now: datetime) -> list[User]:
    """The superusers who have an email address, or failing any the moderators who have one."""
    staff = User.objects.filter(is_staff=True, is_active=True).exclude(email="")
    staff = staff.exclude(under_a_ban(now)).order_by("username")
    return list(staff.filter(is_superuser=True) or staff)


def raise_alarms(checks: list[Check], now: datetime) -> None:
    right = [check.name for check in checks if not check.is_wrong]
    Alarm.objects.filter(pk__in=right, is_standing=True).update(is_standing=False)
    for check in checks:
        if check.is_wrong and sends_mail() and (readers := operators(now)):
            with transaction.atomic():
                if _claim(check, now):
                    for operator in readers:
                        post(operator, operator.email, *_mail_about(check, now))


def describe(now: datetime) -> Check:
    """Whether anyone would hear of a check that went wrong."""
    sweep = LastSweep.objects.first()
    is_stopped = sweep is not None and now - sweep.at > SWEEP_OVERDUE
    if sweep is None:
        line = "The checks have not run yet. They need the beat and chores roles."
    elif is_stopped:
        line = f"The checks last ran on {moment(sweep.at)}. They need the beat and chores roles."
    elif not sends_mail():
        line = "Nobody is told when something here goes wrong, since the site sends no mail."
    elif names := ", ".join(operator.username for operator in operators(now)):
        line = f"When something here goes wrong, mail goes to {names}."
    else:
        line = "Nobody is told when something here goes wrong. Give your account an email address."
    return Check("Alarms", is_stopped, [line])


def _claim(check: Check, now: datetime) -> bool:
    """Of the workers that find it wrong, one alone gets to say so."""
    raised = {"mailed_at": now, "is_standing": True}
    _, is_first = Alarm.objects.get_or_create(pk=check.name, defaults=raised)
    rested = Alarm.objects.filter(pk=check.name, is_standing=False, mailed_at__lte=now - QUIET)
    return is_first or bool(rested.update(**raised))


def _mail_about(check: Check, now: datetime) -> tuple[str, str]:
    subject = f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}Needs attention: {check.name.lower()}"
    paragraphs = [
        f"On {moment(now)}, one of your site's checks went wrong.",
        "\n".join([f"{check.name}:", *check.lines]),
        f"The site's page {reverse('admin:index')} shows how things stand now. "
        "You will not be mailed about this again while it stays wrong.",
    ]
    return subject, "\n\n".join(paragraphs)
