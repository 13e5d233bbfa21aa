"""The one way to write to a player."""

from contextlib import suppress
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError

from accounts.models import User
from accounts.outbox.models import Mail
from accounts.outbox.tasks import sweep_outbox

SMTP = "django.core.mail.backends.smtp.EmailBackend"
CONSOLE = "django.core.mail.backends.console.EmailBackend"
DUMMY = "django.core.mail.backends.dummy.EmailBackend"


def sends_mail() -> bool:
    if settings.EMAIL_BACKEND == CONSOLE:
        return settings.MAY_PRINT_MAIL
    return settings.EMAIL_BACKEND != DUMMY


def mail_context(request: HttpRequest) -> dict[str, bool]:
    """For templates, which must promise no mail that will not come."""
    return {"sends_mail": sends_mail(), "prints_mail": settings.EMAIL_BACKEND == CONSOLE}


def post(
    account: User, address: str, subject: str, body: str, headers: dict[str, str] | None = None
) -> None:
    """Call it in the transaction of whatever the mail tells of, so that both commit or neither."""
    if settings.EMAIL_BACKEND == SMTP:
        Mail.objects.create(
            account=account,
            address=address,
            subject=subject,
            body=body,
            headers=headers or {},
            message_id=make_msgid(domain=_senders_domain()),
            due_at=timezone.now(),
        )
        transaction.on_commit(_wake_the_worker)
    elif sends_mail():
        # Printed or filed, so there is no server to wait for.
        EmailMessage(subject, body, to=[address], headers=headers).send()


def _wake_the_worker() -> None:
    with suppress(BrokerError):  # Beat wakes it too.
        sweep_outbox.delay()


def _senders_domain() -> str:
    """Left to itself `make_msgid` would ask DNS, while the transaction waits."""
    _name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    return address.rpartition("@")[2].encode("idna").decode()
