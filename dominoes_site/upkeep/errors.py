"""Counting the errors that a process logs, in the database, where every process can read them."""

import logging
import threading
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import F, Max, Sum
from django.db.models.functions import Greatest

from dominoes_site.config.logs import error_of
from dominoes_site.upkeep.models import ErrorCount

KEPT_FOR = timedelta(days=7)
WRITE_EVERY_SECONDS = 2
#: Any stranger can cause these, by asking for the site under another name for instance.
VISITORS_FAULTS = "django.security."


class Counter(logging.Handler):
    """It writes on a thread of its own.

    Whoever logs may be in an event loop, in a transaction that will be rolled back, or telling of
    a database that is away.
    """

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._unwritten: dict[str, tuple[int, datetime]] = {}
        self._guard = threading.Lock()

    def start(self) -> None:
        if self not in logging.root.handlers:
            logging.root.addHandler(self)
            threading.Thread(target=self._keep_writing, name="errors", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        if not record.name.startswith(VISITORS_FAULTS):
            self._add(_kind_of(record), 1, datetime.fromtimestamp(record.created, UTC))

    def write(self) -> None:
        """What the database won't take is kept for the next try."""
        with self._guard:
            counts, self._unwritten = self._unwritten, {}
        for kind, (times, last_at) in counts.items():
            try:
                _store(kind, times, last_at)
            except DatabaseError:
                self._add(kind, times, last_at)

    def _add(self, kind: str, times: int, at: datetime) -> None:
        with self._guard:
            before, last_at = self._unwritten.get(kind, (0, at))
            self._unwritten[kind] = before + times, max(at, last_at)

    def _keep_writing(self) -> None:
        while True:
            time.sleep(WRITE_EVERY_SECONDS)
            with suppress(DatabaseError), closing(connection):
                self.write()


counter = Counter()


def recent(now: datetime) -> list[dict[str, Any]]:
    """Each `kind`, with its `total` and its `latest`, which they are in order of."""
    kinds = ErrorCount.objects.filter(last_at__gt=now - KEPT_FOR).values("kind")
    totals = kinds.annotate(total=Sum("times"), latest=Max("last_at")).order_by("-latest")
    return [dict(kind) for kind in totals]


def forget_old(now: datetime) -> None:
    ErrorCount.objects.filter(last_at__lte=now - KEPT_FOR).delete()


def _kind_of(record: logging.LogRecord) -> str:
    """Names from the code alone, since a message can quote anything."""
    error = error_of(record)
    return f"{type(error).__name__ if error else 'An error'} in {record.name}"[:200]


def _store(kind: str, times: int, at: datetime) -> None:
    hour = at.replace(minute=0, second=0, microsecond=0)
    count, _ = ErrorCount.objects.get_or_create(kind=kind, hour=hour, defaults={"last_at": at})
    ErrorCount.objects.filter(pk=count.pk).update(
        times=F("times") + times, last_at=Greatest("last_at", at)
    )
