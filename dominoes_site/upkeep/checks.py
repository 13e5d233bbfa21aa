"""How the site is doing, in sentences for the admin's first page and for mail. None is secret."""

import socket
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.template.defaultfilters import filesizeformat, pluralize
from django.utils.formats import date_format

from accounts.outbox.models import Mail
from accounts.outbox.posting import sends_mail
from dominoes_site.backups import shown
from dominoes_site.upkeep import disk, errors
from dominoes_site.upkeep.archive import DAY, Archive
from dominoes_site.upkeep.models import LastSweep

BACKUP_OVERDUE = DAY + timedelta(hours=1)
MAIL_STUCK = timedelta(minutes=5)
#: The pauses between this many tries add up to more than `MAIL_STUCK`.
MAIL_STUCK_TRIES = 9
KINDS_SHOWN = 5


class Check(NamedTuple):
    name: str
    is_wrong: bool
    lines: list[str]


def run_checks(now: datetime) -> list[Check]:
    return [_backup(now), _mail(now), _disk(), _errors(now)]


def moment(when: datetime) -> str:
    return date_format(when, "j M Y, H:i e")


def _backup(now: datetime) -> Check:
    name = "Last backup"
    if not (database := disk.sqlite_file()):
        advice = "A site on PostgreSQL takes no backups and can't see yours. Run pg_dump each day."
        return Check(name, False, [advice])
    archive = Archive(database)
    backups, folder = archive.backups(now), shown(archive.folder)
    sweep = LastSweep.objects.first()
    failure = sweep.backup_failure if sweep else ""
    if backups:
        is_late = now - backups[0].taken_at > BACKUP_OVERDUE
        late = ", which is over a day ago" if is_late else ""
        lines = [f"{moment(backups[0].taken_at)}{late}.", f"{len(backups)} kept in {folder}."]
    else:
        is_late, lines = False, [f"There is none yet in {folder}."]
    if failure:
        lines.append(f"The last try failed: {failure}.")
    return Check(name, is_late or bool(failure), lines)


def _mail(now: datetime) -> Check:
    is_stuck = Q(tries__gte=MAIL_STUCK_TRIES) | Q(due_at__lt=now - MAIL_STUCK)
    if stuck := Mail.objects.filter(is_stuck).count():
        lines = [
            f"{stuck} {pluralize(stuck, 'mail has,mails have')} waited for over five minutes.",
            "Check EMAIL_URL. The log says what went wrong.",
        ]
    else:
        lines = [
            "None is stuck." if sends_mail() else "The site sends no mail. For that, set EMAIL_URL."
        ]
    return Check("Mail", bool(stuck), lines)


def _disk() -> Check:
    room = disk.room_at(disk.data_folder())
    free = filesizeformat(room.free)
    if disk.sqlite_file():
        lines = [f"{free} is free, and the database takes {filesizeformat(room.backup)}."]
    else:
        lines = [
            f"{free} is free on {socket.gethostname()}.",
            "The site can't see PostgreSQL's disk, if that is another.",
        ]
    if room.is_low:
        lines.insert(1, "That is too little. Free some space.")
    return Check("Disk", room.is_low, lines)


def _errors(now: datetime) -> Check:
    kinds = errors.recent(now)
    lines = [
        f"{one['kind']}: {one['total']} time{pluralize(one['total'])}, "
        f"last on {moment(one['latest'])}."
        for one in kinds[:KINDS_SHOWN]
    ]
    if others := len(kinds[KINDS_SHOWN:]):
        lines.append(f"And {others} more kind{pluralize(others)}.")
    lines.append("The log has the details." if kinds else "None in the last week.")
    return Check("Errors", bool(kinds) and now - kinds[0]["latest"] < DAY, lines)
