"""Mail leaves from a task, so that no page waits on the mail server or fails with it."""

import logging
import threading
import time
from collections.abc import Sequence
from typing import Any

from celery import Task, shared_task
from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from kombu.exceptions import OperationalError as BrokerError

from dominoes_site.runtime import background
from dominoes_site.runtime.logs import first_line
from dominoes_site.runtime.task_queues import MAIL

logger = logging.getLogger(__name__)

#: The pause doubles from 2 s up to the longest, so the tries span a little over an hour.
RETRIES = 20
LONGEST_PAUSE_SECONDS = 300
REQUEUE_EVERY_SECONDS = 2

#: A message as JSON.
Letter = dict[str, Any]


class QueueingBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if not settings.REDIS_URL and MAIL not in background.started:
            # A command such as `sendtestemail`, whose queue no worker could reach.
            return smtp.EmailBackend(fail_silently=self.fail_silently).send_messages(email_messages)
        letters = [_letter(message) for message in email_messages if message.recipients()]
        for letter in letters:
            if not _queue(letter):
                threading.Thread(target=_hold_until_queued, args=[letter], daemon=True).start()
        return len(letters)


@shared_task(bind=True, max_retries=RETRIES)
def send_letter(task: "Task[Any, None]", letter: Letter) -> None:
    message = EmailMultiAlternatives(**letter["arguments"])
    message.content_subtype = letter["content_subtype"]
    try:
        smtp.EmailBackend().send_messages([message])
    except OSError as error:
        tries = task.request.retries + 1
        if tries > RETRIES:
            logger.error("A mail was given up after %d tries: %s", tries, first_line(error))
            return
        logger.warning("A mail could not be sent, and will be tried again: %s", first_line(error))
        raise task.retry(countdown=min(2**tries, LONGEST_PAUSE_SECONDS)) from None


def _letter(message: EmailMessage) -> Letter:
    # Rendering refuses a bad header while there is still a caller to tell.
    rendered = message.message()
    arguments = {
        "subject": str(message.subject),
        "body": str(message.body),
        "from_email": message.from_email,
        "to": message.to,
        "cc": message.cc,
        "bcc": message.bcc,
        "reply_to": message.reply_to,
        # The same id at every try lets a mailbox drop a second copy.
        "headers": {"Message-ID": rendered["Message-ID"], **message.extra_headers},
        "attachments": message.attachments,
        "alternatives": getattr(message, "alternatives", []),
    }
    return {"arguments": arguments, "content_subtype": message.content_subtype}


def _queue(letter: Letter) -> bool:
    try:
        # Celery quotes `argsrepr` in its logs, and a letter may hold a reset link.
        send_letter.apply_async((letter,), argsrepr="(a letter)")  # type: ignore[call-arg]
    except BrokerError:
        return False
    return True


def _hold_until_queued(letter: Letter) -> None:
    while not _queue(letter):
        time.sleep(REQUEUE_EVERY_SECONDS)
