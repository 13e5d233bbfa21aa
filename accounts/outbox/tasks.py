"""Sending the outbox's mail. A server's replies quote addresses, so only their codes are logged."""

import logging
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from celery import shared_task
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.utils import timezone

from accounts.outbox.models import Mail

logger = logging.getLogger(__name__)

#: The pause doubles from 2 s up to the longest, so the tries span about a day.
MOST_TRIES = 300
LONGEST_PAUSE_SECONDS = 300
#: How long a mail is one worker's alone. `EMAIL_TIMEOUT` ends its few steps well before that.
CLAIMED_FOR = timedelta(minutes=2)


@shared_task
def sweep_outbox() -> None:
    while mail := _due().first():
        server = get_connection()
        try:
            # Ahead of the claim, so that a restart while the server is silent delays no mail.
            server.open()
        except OSError as error:
            # No mail has been offered, so even a refusal (of the site's password, say) may pass.
            logger.warning("The mail server can't be used, and will be tried again: %s", error)
            for waiting in _due():
                if _claim(waiting):
                    _put_off(waiting)
            return
        else:
            if _claim(mail):
                _send(mail, server)
        finally:
            with suppress(OSError):
                server.close()


def _due() -> QuerySet[Mail]:
    return Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def _claim(mail: Mail) -> bool:
    """Of the workers that have read a mail, one alone gets to count its next try."""
    unclaimed = Mail.objects.filter(pk=mail.pk, tries=mail.tries)
    mail.tries += 1
    return bool(unclaimed.update(tries=mail.tries, due_at=timezone.now() + CLAIMED_FOR))


def _send(mail: Mail, server: BaseEmailBackend) -> None:
    try:
        server.send_messages([mail.as_message()])
    except ValueError:
        logger.error("%s was given up: its address or DEFAULT_FROM_EMAIL is malformed", mail)
    except OSError as error:
        code = _reply_code(error)
        why = f"{type(error).__name__} {code or ''}".strip()
        if code < 500:
            logger.warning("%s could not be sent, and will be tried again: %s", mail, why)
            _put_off(mail)
            return
        logger.error("%s was refused for good, and given up: %s", mail, why)
    mail.delete()


def _reply_code(error: OSError) -> int:
    """Zero if the server gave none."""
    if isinstance(error, SMTPRecipientsRefused):
        [(code, _text)] = error.recipients.values()
        return code
    return error.smtp_code if isinstance(error, SMTPResponseException) else 0


def _put_off(mail: Mail) -> None:
    if mail.tries >= MOST_TRIES:
        logger.error("%s was given up after %d tries", mail, mail.tries)
        mail.delete()
    else:
        pause = timedelta(seconds=min(2**mail.tries, LONGEST_PAUSE_SECONDS))
        Mail.objects.filter(pk=mail.pk).update(due_at=timezone.now() + pause)
