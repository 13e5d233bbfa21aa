"""The two occasions for upkeep: a sweep, and a migration."""

import logging
from datetime import datetime, timedelta
from typing import Any

from celery import shared_task
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from dominoes_site.backups import BackupError, shown
from dominoes_site.upkeep import disk, errors
from dominoes_site.upkeep.alarms import raise_alarms
from dominoes_site.upkeep.archive import Archive
from dominoes_site.upkeep.checks import run_checks
from dominoes_site.upkeep.models import LastSweep

logger = logging.getLogger(__name__)

RETRY_BACKUP = timedelta(minutes=10)


@shared_task
def sweep_upkeep() -> None:
    keep_up(timezone.now())


def keep_up(now: datetime) -> None:
    """In no transaction, so that a backup holds up no move."""
    sweep, _ = LastSweep.objects.update_or_create(pk=1, defaults={"at": now})
    if not sweep.backup_failed_at or abs(now - sweep.backup_failed_at) >= RETRY_BACKUP:
        sweep.backup_failure = _back_up(now)
        sweep.backup_failed_at = now if sweep.backup_failure else None
        sweep.save()
    errors.forget_old(now)
    raise_alarms(run_checks(now), now)


def _back_up(now: datetime) -> str:
    """Why it failed, if it did."""
    try:
        if database := disk.sqlite_file():
            Archive(database).take_daily(now)
    except BackupError as error:
        logger.warning("The daily backup failed, and will be tried again: %s", error)
        return str(error)
    return ""


def back_up_before_migrating(plan: list[Any], **kwargs: Any) -> None:
    """Django sends this signal whoever runs `migrate`. A new database has nothing to lose."""
    database, recorder = disk.sqlite_file(), MigrationRecorder(connection)
    if not (plan and database and recorder.has_table()):
        return
    if last_applied := recorder.migration_qs.order_by("pk").last():
        archive = Archive(database)
        try:
            archive.take_before_migrating(last_applied.pk, timezone.now())
        except BackupError as error:
            raise CommandError(
                "The database was not migrated, since it can't first be backed up to "
                f"{shown(archive.folder)}: {error}."
            ) from error
