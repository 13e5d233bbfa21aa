"""No page and no other task waits for the mail server, and mail outlasts its failures."""

from signal import SIGTERM

import pytest
from django.core.mail import EmailMultiAlternatives
from kombu.utils import json
from redis import Redis

from dominoes_site.runtime import mail
from tests.dominoes_site.deployment.commands import dominoes, succeeded
from tests.drills.stages import Celery
from tests.support.mail_server import MailServer
from tests.support.matches import PASSWORD
from tests.support.programs import wait_until
from tests.support.site import Site

pytestmark = pytest.mark.slow

TEN_MAILS_AND_A_CHORE = """
from django.core.mail import send_mail
from dominoes_site.account_data.tasks import purge
for _ in range(10):
    send_mail("Hello", "Hello", None, ["bob@example.org"])
purge.delay()
"""


@pytest.fixture
def mail_server():
    with MailServer() as server:
        yield server


def sign_up(site, name):
    form = {"username": name, "email": f"{name}@example.org"}
    with site.browser() as browser:
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        assert browser.post("/accounts/signup/", data=form | passwords).status_code == 302


def ask_for_reset(site, name):
    with site.browser() as browser:
        asked = browser.post("/accounts/password/reset/", data={"email": f"{name}@example.org"})
        assert asked.status_code == 302


def reset_mails(mail_server):
    return [m for m in mail_server.inbox if "/password/reset/key/" in m.get_content()]


def test_refused_mail_is_sent_when_the_server_is_back_and_its_link_is_not_logged(mail_server):
    with Site(EMAIL_URL=mail_server.url) as site:
        sign_up(site, "ann")
        ask_for_reset(site, "ann")
        wait_until(lambda: site.log.count("will be tried again") >= 2, "both mails to fail")
        mail_server.work()
        [reset] = wait_until(lambda: reset_mails(mail_server), "the reset mail")
        assert reset["To"] == "ann@example.org"
        assert "/reset/key/" not in site.log
        assert "Traceback" not in site.log


def test_a_plain_chores_worker_sends_mail_through_trouble(
    mail_server, postgres, empty_database, redis
):
    services = {
        "DATABASE_URL": postgres.url(empty_database),
        "REDIS_URL": redis.url,
        "EMAIL_URL": mail_server.url,
    }
    mail_server.listen()
    with (
        Site("--only", "web", **services) as web,
        Celery("worker", "-Q", "chores", **services) as worker,
    ):
        sign_up(web, "ann")
        wait_until(mail_server.was_called.is_set, "a call to the silent server")
        # Ten mails would hold up a chore for longer than this test waits.
        with Redis.from_url(redis.url) as queues:
            succeeded(dominoes("shell", "-c", TEN_MAILS_AND_A_CHORE, **services))
            wait_until(lambda: not queues.llen("chores"), "the chore to be taken")
            assert queues.llen("mail")

        with redis.frozen():
            ask_for_reset(web, "ann")
        mail_server.may_speak.set()
        wait_until(lambda: reset_mails(mail_server), "the mail that Redis could not take")

        worker.stop(SIGTERM)
        assert worker.process.returncode == 0
        assert "Traceback" not in worker.log + web.log


def test_a_command_with_no_queue_sends_its_mail_itself(mail_server, tmp_path):
    mail_server.work()
    variables = {"DOMINOES_HOME": tmp_path, "EMAIL_URL": mail_server.url}
    succeeded(dominoes("sendtestemail", "ann@example.org", **variables))
    assert [message["To"] for message in mail_server.inbox] == ["ann@example.org"]


class TestALetter:
    @pytest.fixture
    def letter(self, settings, mail_server):
        settings.EMAIL_HOST, settings.EMAIL_PORT = mail_server.server_address
        message = EmailMultiAlternatives("Olá", "Plain", to=["ann@example.org"], cc=["b@a.test"])
        message.attach_alternative("<p>Rich</p>", "text/html")
        message.attach("tiles.bin", b"\xff\x00", "application/octet-stream")
        return json.loads(json.dumps(mail._letter(message)))

    def test_it_arrives_whole(self, letter, mail_server):
        mail_server.work()
        mail.send_letter.apply([letter])
        [arrived] = mail_server.inbox
        parts = [part.get_content() for part in arrived.walk() if not part.is_multipart()]
        assert (arrived["Subject"], arrived["Cc"]) == ("Olá", "b@a.test")
        assert parts == ["Plain", "<p>Rich</p>", b"\xff\x00"]

    def test_it_is_given_up_in_the_end(self, letter, caplog):
        mail.send_letter.apply([letter])
        assert caplog.text.count("will be tried again") == mail.RETRIES
        assert caplog.text.count("given up") == 1
