"""No page and no other task waits for the mail server, and mail outlasts its failures."""

from signal import SIGKILL, SIGTERM

import pytest
from redis import Redis

from tests.dominoes_site.deployment.commands import dominoes, succeeded
from tests.drills.stages import Celery
from tests.support.mail_server import MailServer
from tests.support.matches import PASSWORD
from tests.support.programs import wait_until
from tests.support.site import Site

TEN_MAILS_AND_A_CHORE = """
from accounts.models import User
from accounts.outbox.posting import post
from dominoes_site.account_data.tasks import sweep_unused
for _ in range(10):
    post(User.objects.get(), "bob@example.org", "Hello", "Hello")
sweep_unused.delay()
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


def test_waiting_mail_outlasts_a_kill_and_its_link_is_not_logged(mail_server):
    with Site(EMAIL_URL=mail_server.url) as site:
        sign_up(site, "ann")
        ask_for_reset(site, "ann")
        wait_until(lambda: "will be tried again" in site.log, "a try to fail")
        mail_server.listen()
        wait_until(mail_server.was_called.is_set, "a call to the silent server")
        site.stop(SIGKILL)
        mail_server.may_speak.set()
        site.start()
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


def test_the_test_mail_is_sent_with_no_worker(mail_server, tmp_path):
    mail_server.work()
    variables = {"DOMINOES_HOME": tmp_path, "EMAIL_URL": mail_server.url}
    succeeded(dominoes("sendtestemail", "ann@example.org", **variables))
    assert [message["To"] for message in mail_server.inbox] == ["ann@example.org"]


@pytest.mark.parametrize(
    ("arguments", "variables"),
    [
        (["--host=0.0.0.0"], {}),
        ([], {"DOMINOES_PROXIES": "127.0.0.1"}),
        ([], {"ALLOWED_HOSTS": "127.0.0.1,dominoes.test"}),
    ],
)
def test_with_no_mail_server_a_shared_site_prints_no_mail_and_says_so(arguments, variables):
    with Site(*arguments, **variables) as site, site.browser() as browser:
        sign_up(site, "ann")
        form = {"email": "ann@example.org"}
        answer = browser.post("/accounts/password/reset/", data=form, follow_redirects=True)
        assert "This site sends no mail" in answer.text
        assert "on its way" not in answer.text
        assert "ann@example.org" not in site.log
