"""The outbox, against a real mail server on loopback."""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.outbox import posting, tasks
from accounts.outbox.models import Mail
from dominoes_site.account_data.closing import close_account
from dominoes_site.workers import agenda
from tests.support.mail_server import MailServer
from tests.support.matches import make_user

pytestmark = pytest.mark.django_db
ADDRESS = "ann@example.org"


@pytest.fixture(autouse=True)
def server(settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = posting.SMTP
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server


@pytest.fixture
def send_after(monkeypatch):
    def send(seconds):
        later = timezone.now() + timedelta(seconds=seconds)
        monkeypatch.setattr(timezone, "now", lambda: later)
        if agenda.MAIL.has_work(later):
            tasks.sweep_outbox()

    return send


def post(address=ADDRESS, subject="Olá"):
    posting.post(account := make_user(), address, subject, "A secret link")
    return account


def test_a_mail_arrives_whole_and_is_not_kept(server):
    post()
    message_id = Mail.objects.get().message_id
    server.work()
    tasks.sweep_outbox()
    [mail] = server.inbox
    assert (mail["To"], mail["Subject"], mail["Message-ID"]) == (ADDRESS, "Olá", message_id)
    assert mail.get_content().strip() == "A secret link"
    assert not Mail.objects.exists()


@pytest.mark.parametrize("command", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize(("code", "arrives"), [(451, 1), (550, 0)])
def test_only_a_passing_refusal_is_tried_again(server, send_after, caplog, command, code, arrives):
    post()
    server.refusals[command] = f"{code} nothing for <{ADDRESS}>"
    server.work()
    send_after(0)
    assert Mail.objects.count() == arrives
    server.refusals.clear()
    send_after(1)
    assert server.inbox == []
    send_after(1)
    assert len(server.inbox) == arrives
    assert str(code) in caplog.text
    assert ADDRESS not in caplog.text


def test_a_server_that_turns_the_site_away_loses_no_mail(server, send_after, caplog):
    post(), post()
    server.refusals["greeting"] = "554 not you"
    server.work()
    send_after(0)
    server.refusals.clear()
    send_after(2)
    assert (len(server.inbox), len(caplog.records)) == (2, 1)


def test_a_bad_farewell_does_not_send_a_mail_again(server, send_after):
    post()
    server.refusals["QUIT"] = "421 " + "x" * 9000
    server.work()
    send_after(0)
    assert (len(server.inbox), Mail.objects.count()) == (1, 0)


def test_a_malformed_address_holds_up_no_other(server, caplog):
    post("ann@example..org"), post()
    server.work()
    tasks.sweep_outbox()
    assert (len(server.inbox), Mail.objects.count()) == (1, 0)
    assert "ann@" not in caplog.text


def test_a_mail_is_given_up_after_about_a_day(send_after, caplog):
    post()
    for _ in range(24 * 12):
        send_after(300)
    assert Mail.objects.exists()
    for _ in range(12):
        send_after(300)
    assert (Mail.objects.count(), caplog.text.count("given up")) == (0, 1)


def test_a_mail_whose_worker_died_is_sent_later(server, send_after, monkeypatch):
    post()
    server.work()
    with monkeypatch.context() as dying:
        dying.setattr(Mail, "as_message", lambda mail: sys.exit())
        with pytest.raises(SystemExit):
            tasks.sweep_outbox()
    send_after(60)
    assert server.inbox == []
    send_after(60)
    assert len(server.inbox) == 1


@pytest.mark.django_db(transaction=True)
def test_workers_that_run_together_send_each_mail_once(server):
    def work(_):
        tasks.sweep_outbox()
        connection.close()

    for number in range(20):
        post(subject=str(number))
    server.work()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert sorted(int(mail["Subject"]) for mail in server.inbox) == list(range(20))


def test_closing_an_account_leaves_none_of_its_mail():
    leaver, other = post(), post()
    close_account(leaver, timezone.now())
    assert Mail.objects.get().account == other
