"""Log lines that hold no hidden tile and no secret.

An exception's message can quote anything: a database row, a hand, a session key. So a traceback
shows its frames and its type, and a message only if its type is known to speak of code or of
the network. Any path may be a secret link, or hold one in its query, so only its start is shown.
"""

import logging
import re
import traceback
from collections.abc import Iterator

import psycopg
from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from django.db import InterfaceError, OperationalError
from django.template import TemplateDoesNotExist, TemplateSyntaxError
from kombu.exceptions import OperationalError as BrokerError
from redis import exceptions as redis

#: A service is away, or a visitor used a strange name. That is no bug, so it gets no traceback.
EXPECTED = (
    DisallowedHost,
    InterfaceError,
    OperationalError,
    psycopg.OperationalError,
    BrokerError,
    redis.ConnectionError,
    redis.TimeoutError,
)
QUOTABLE = (
    *EXPECTED,
    AttributeError,
    ImportError,
    ImproperlyConfigured,
    NameError,
    OSError,
    TemplateDoesNotExist,
    TemplateSyntaxError,
    TypeError,
)
PASSWORD_IN_URL = re.compile(r"(://[^\s/:@]*:)\S+(?=@)")
TOKEN = re.compile(r"\bdom_[0-9a-f]{8,}")
#: A path's first segment, or up to the account page or the match that it names, and the rest.
#: `deploy/nginx.conf` cuts at the same place.
LONG_PATH = re.compile(r"(?<!:/)(/(?!/)(?:accounts/|(?:ws/)?matches/)?+[\w.-]*+/?+)\S+")


def shorten_paths(text: str) -> str:
    return LONG_PATH.sub(r"\1[hidden]", text)


def first_line(error: BaseException) -> str:
    return _without_passwords(str(error).strip().partition("\n")[0])


def error_of(record: logging.LogRecord) -> BaseException | None:
    error = record.exc_info[1] if record.exc_info else None
    # Celery wraps a task's exception, to carry it between processes.
    error = getattr(error, "exc", error)
    return error if isinstance(error, BaseException) else None


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if (error := error_of(record)) is None:
            message = shorten_paths(message)
        else:
            message = shorten_paths(_without_quotes(message, error))
            if cause := next((e for e in _chain(error) if isinstance(e, EXPECTED)), None):
                first = message.partition("\n")[0]
                message = first if first_line(cause) in first else f"{first} ({_summary(cause)})"
            else:
                message = "\n".join([message, *map(_traceback, reversed([*_chain(error)]))])
        line = f"{self.formatTime(record)} {record.levelname} {record.name} {message}"
        return _without_passwords(line)


def _without_passwords(text: str) -> str:
    return TOKEN.sub("[hidden]", PASSWORD_IN_URL.sub(r"\1[hidden]", text))


def _chain(error: BaseException) -> Iterator[BaseException]:
    seen: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in seen:
        seen.append(link)
        yield link
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)


def _summary(error: BaseException) -> str:
    name = type(error).__name__
    return f"{name}: {first_line(error)}" if isinstance(error, QUOTABLE) else name


def _traceback(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{_summary(error)}"


def _without_quotes(message: str, error: BaseException) -> str:
    """Celery, Daphne and Django all repeat the exception in the message itself."""
    quotes = "|".join(rf"(?<!\w){re.escape(quote)}(?!\w)" for quote in (repr(error), str(error)))
    return re.sub(quotes, lambda _: _summary(error), message) if str(error) else message
