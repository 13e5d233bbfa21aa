"""What the admin's first page shows, and what the operators are mailed."""

import logging
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from accounts.outbox.models import Mail
from accounts.outbox.posting import DUMMY
from dominoes_site.upkeep import alarms, errors
from dominoes_site.upkeep.checks import run_checks
from dominoes_site.upkeep.tasks import keep_up
from tests.support.matches import make_user
from tests.support.moderation import client_of, make_moderator
from tests.support.races import race

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("disk")]
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
SECRET = "open-sesame"


@pytest.fixture
def now():
    return timezone.now()


@pytest.fixture
def owner():
    return make_user("owner", email="owner@example.org", is_staff=True, is_superuser=True)


@pytest.fixture
def counter():
    counter = errors.Counter()
    logging.root.addHandler(counter)
    yield counter
    logging.root.removeHandler(counter)


def first_page(user):
    page = client_of(user).get("/admin/")
    wrong = [check.name for check in page.context["checks"] if check.is_wrong]
    assert page.text.count("Needs attention") == len(wrong)
    return page.text, wrong


def subjects(outbox):
    return [mail.subject.removeprefix("[Dominoes] Needs attention: ") for mail in outbox]


def test_a_site_that_is_well_says_so_and_mails_nobody(owner, now, mailoutbox):
    keep_up(now)
    text, wrong = first_page(owner)
    assert (wrong, mailoutbox) == ([], [])
    for words in ("None is stuck.", "GB is free", "None in the last week.", "mail goes to owner."):
        assert words in text
    on_sqlite = connection.vendor == "sqlite"
    assert ("1 kept in" in text) == on_sqlite
    assert ("Run pg_dump" in text, "see PostgreSQL" in text) == (not on_sqlite, not on_sqlite)


def test_a_full_disk_is_mailed_once_while_it_stays_full(owner, now, disk, mailoutbox):
    disk.size = 1000
    for hours in range(0, 72, 6):
        keep_up(now + hours * HOUR)
    text, wrong = first_page(owner)
    if connection.vendor == "sqlite":
        assert (subjects(mailoutbox), wrong) == (["last backup", "disk"], ["Last backup", "Disk"])
        assert "The last try failed: it needs" in text
    else:
        assert (subjects(mailoutbox), wrong) == (["disk"], ["Disk"])
    assert mailoutbox[-1].to == ["owner@example.org"]
    assert "1000\xa0bytes is free" in mailoutbox[-1].body

    disk.size = 10**10
    keep_up(now + 72 * HOUR)
    assert not any(check.is_wrong for check in run_checks(now + 72 * HOUR))


def test_what_comes_and_goes_is_mailed_once_a_day(owner, now, disk, mailoutbox):
    counts = []
    for hour in range(26):
        disk.size = 10**10 if hour % 2 else 9 * 10**8
        keep_up(now + hour * HOUR)
        counts.append(len(mailoutbox))
    assert counts == [1] * 24 + [2] * 2


@pytest.mark.django_db(transaction=True)
def test_of_several_workers_one_sends_the_mail(owner, now, disk, mailoutbox):
    disk.size = 9 * 10**8
    race(*[lambda: keep_up(now)] * 3)
    assert subjects(mailoutbox) == ["disk"]


def test_a_sweep_that_has_stopped_shows(owner, now):
    keep_up(now - 2 * DAY)
    text, wrong = first_page(owner)
    assert wrong == (["Last backup", "Alarms"] if connection.vendor == "sqlite" else ["Alarms"])
    assert "The checks last ran on" in text


@pytest.mark.parametrize(
    ("tries", "due_in", "is_stuck"), [(3, 8, False), (9, 300, True), (0, -400, True)]
)
def test_stuck_mail_shows_without_its_reader_or_text(
    owner, now, mailoutbox, tries, due_in, is_stuck
):
    secrets = {"address": f"{SECRET}@example.org", "subject": SECRET, "body": SECRET}
    due_at = now + timedelta(seconds=due_in)
    Mail.objects.create(account=owner, tries=tries, due_at=due_at, **secrets)
    keep_up(now)
    text, wrong = first_page(owner)
    assert (wrong, subjects(mailoutbox)) == ((["Mail"], ["mail"]) if is_stuck else ([], []))
    assert SECRET not in text + "".join(mail.body for mail in mailoutbox)


def test_errors_show_for_a_week_without_their_messages(owner, counter, mailoutbox):
    for _ in range(3):
        logging.getLogger("games.tasks").error("At %s", SECRET, exc_info=ValueError(SECRET))
        counter.write()
    keep_up(now := timezone.now())
    text, wrong = first_page(owner)
    assert (wrong, subjects(mailoutbox)) == (["Errors"], ["errors"])
    for shown in (text, mailoutbox[0].body):
        assert "ValueError in games.tasks: 3 times" in shown
        assert SECRET not in shown
    tomorrow = run_checks(now + DAY)[-1]
    assert (tomorrow.is_wrong, len(tomorrow.lines)) == (False, 2)
    keep_up(now + 7 * DAY)
    assert errors.recent(now) == []


def test_a_stranger_with_the_wrong_host_name_raises_no_alarm(client, counter, now, caplog):
    assert client.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    counter.write()
    assert errors.recent(now) == []


def test_errors_wait_for_a_database_that_is_away(counter, now):
    def away(*args):
        raise OperationalError

    logging.getLogger("games.tasks").error("The database is away")
    with connection.execute_wrapper(away):
        counter.write()
    counter.write()
    assert [one["total"] for one in errors.recent(now)] == [1]


def test_moderators_are_the_operators_until_a_superuser_has_an_address(now):
    def names():
        return [operator.username for operator in alarms.operators(now)]

    make_user("player", email="player@example.org")
    make_user("banned", email="banned@example.org", is_staff=True, banned_at=now)
    boss = make_user("boss", is_staff=True, is_superuser=True)
    for account, expected in ((make_moderator("mod"), ["mod"]), (boss, ["boss"])):
        assert account.username not in names()
        account.email = f"{account.username}@example.org"
        account.save()
        assert names() == expected


def test_an_alarm_that_could_reach_nobody_is_sent_once_it_can(settings, now, disk, mailoutbox):
    disk.size = 9 * 10**8
    moderator, backend = make_moderator("mod"), settings.EMAIL_BACKEND
    keep_up(now)
    assert "Give your account an email address" in first_page(moderator)[0]
    moderator.email, settings.EMAIL_BACKEND = "mod@example.org", DUMMY
    moderator.save()
    keep_up(now)
    assert "since the site sends no mail" in first_page(moderator)[0]
    settings.EMAIL_BACKEND = backend
    keep_up(now)
    assert subjects(mailoutbox) == ["disk"]
